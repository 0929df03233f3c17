import { toneWav } from "../../scripts/examples/tone.js";
import {
  button,
  drag,
  enter,
  expect,
  field,
  levelOf,
  select,
  folderTest as test,
} from "../support/studio.js";

/** The RMS level of the test tone. */
const TONE_DB = -9;
const near = (decibels) => expect.closeTo(decibels, 0);

async function openPlaying(page, sound, design = {}) {
  sound.write({
    "hum.loop.wav": toneWav(0.5),
    "music/pad.loop.wav": toneWav(0.5),
    "bank.json": design,
  });
  await page.goto(`${sound.url}#mixer`);
  await enter(page.getByRole("combobox", { name: "Play an event" }), "pad");
  await levelOf(page, "music").toEqual(near(TONE_DB));
}

test("faders, mute, solo, snapshots and duckers move the meters", async ({ page, sound }) => {
  await openPlaying(page, sound);
  await page.getByRole("slider", { name: "Fader of music" }).fill("-6");
  await levelOf(page, "music").toEqual(near(TONE_DB - 6));

  await button(page, "Add: Snapshots").click();
  await enter(field(page, "Snapshot name"), "paused");
  await enter(field(page, "music"), -10);
  await button(page, "Hear").click();
  await levelOf(page, "music").toEqual(near(TONE_DB - 16));
  await enter(field(page, "music"), -20);
  await levelOf(page, "music").toEqual(near(TONE_DB - 26));
  await button(page, "Hear").click();

  await button(page, "Add: Duckers").click();
  await enter(field(page, "Duck (dB)"), -12);
  await enter(page.getByRole("combobox", { name: "Play an event" }), "hum");
  await levelOf(page, "music").toEqual(near(TONE_DB - 18));
  await sound.saved().toMatchObject({
    snapshots: [{ id: "paused", gains: { music: -20 } }],
    duckers: [{ triggerBusId: "effects", targetBusId: "music", duckDb: -12 }],
  });

  const saved = sound.text();
  await button(page, "Solo music").click();
  await levelOf(page, "effects").toBe(-60);
  await levelOf(page, "master").toEqual(near(TONE_DB - 6));
  await button(page, "Mute music").click();
  await levelOf(page, "master").toBe(-60);
  expect(sound.text()).toBe(saved);
});

test("an EQ is dragged, drawn as it sounds, and bound to a parameter", async ({ page, sound }) => {
  await openPlaying(page, sound);
  await button(page, "music").click();
  await select(page, "Add an effect", "EQ");
  await drag(page, page.getByRole("button", { name: "EQ 1" }), -40);
  const music = () => JSON.parse(sound.text()).buses?.find(({ id }) => id === "music");
  await expect.poll(() => music()?.effects[0].frequency).toBeLessThan(500);
  await enter(field(page, "Frequency (Hz)"), 440);
  await enter(field(page, "Gain (dB)"), -12);
  await levelOf(page, "music").toEqual(near(TONE_DB - 12));
  const points = await page
    .getByRole("group", { name: "EQ curve" })
    .locator("polyline")
    .getAttribute("points");
  const lowest = Math.max(...points.split(" ").map((point) => Number(point.split(",")[1])));
  expect(24 - (lowest / 100) * 48).toEqual(near(-12));

  await button(page, "Add: Bindings").click();
  await select(page, "Target", "1. EQ: Gain");
  await page.getByRole("slider", { name: "intensity" }).fill("0.25");
  await page.getByRole("slider", { name: "intensity" }).fill("0");
  await levelOf(page, "music").toEqual(near(TONE_DB - 24));
  await enter(field(page, "Id"), "dip");
  await sound
    .saved("bindings")
    .toMatchObject([{ busId: "music", effectId: "dip", target: "gainDb" }]);
  await button(page, "Remove: 1. EQ").click();
  await levelOf(page, "music").toEqual(near(TONE_DB));
});

test("a new bus takes a send, and all that names it follows a rename or a deletion", async ({
  page,
  sound,
}) => {
  await openPlaying(page, sound);
  await button(page, "Add bus").click();
  await button(page, "music").click();
  await select(page, "Add a send", "bus");
  await levelOf(page, "bus").toEqual(near(TONE_DB - 12));
  await button(page, "bus").click();
  await expect(page.getByRole("combobox", { name: "Parent" })).not.toContainText("music");
  await button(page, "Add: Snapshots").click();
  await enter(field(page, "bus"), -3);
  await page.getByRole("link", { name: "Events" }).click();
  await select(page, "Bus", "bus");
  await page.getByRole("link", { name: "Mixer" }).click();

  await enter(field(page, "Bus name"), "cave");
  await sound.saved().toMatchObject({
    events: [{ id: "hum", busId: "cave" }],
    snapshots: [{ gains: { cave: -3 } }],
  });
  await levelOf(page, "cave").toEqual(near(TONE_DB - 12));
  await button(page, "Delete").click();
  await sound.saved("events").toEqual([{ id: "hum", busId: "master" }]);
  expect(sound.text()).not.toMatch(/cave|sends/);

  await button(page, "music").click();
  await expect(button(page, "Delete")).toBeDisabled();
});

test("a recorded reverb is heard through an event's bound send", async ({ page, sound }) => {
  sound.write({ "room.wav": toneWav(0.05) });
  await openPlaying(page, sound);
  await button(page, "Add bus").click();
  await select(page, "Add an effect", "Reverb");
  await select(page, "URL", "room.wav");
  await page.getByRole("link", { name: "Events" }).click();
  await page.getByRole("listbox").getByRole("option", { name: "music/pad" }).click();
  await button(page.getByRole("complementary"), "Add: Bindings").click();
  await select(page, "Target", "lowpass");
  await expect(field(page, "Value")).toHaveValue("20");
  await select(page, "Target", "send");
  await page.getByRole("slider", { name: "intensity" }).fill("1");
  await page.getByRole("link", { name: "Mixer" }).click();
  // A response that is the tone itself rings far louder than a generated one.
  await levelOf(page, "bus").toBeGreaterThan(TONE_DB + 12);
  await sound.saved("events").toMatchObject([{ bindings: [{ target: "send", busId: "bus" }] }]);
});

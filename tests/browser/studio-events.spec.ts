import { readFileSync } from "node:fs";
import { recordPlaybacks } from "heelstrike/playwright";
import { footstepTake } from "../../scripts/examples/take.js";
import { toneWav } from "../../scripts/examples/tone.js";
import { heelstrike } from "../support/fixtures.js";
import {
  button,
  drag,
  enter,
  expect,
  field,
  select,
  folderTest as test,
} from "../support/studio.js";

const listed = (page, name) => page.getByRole("listbox").getByRole("option", { name, exact: true });

test("a tree is built by dragging, and plays the child that its parameter names", async ({
  page,
  sound,
}) => {
  sound.write({ "grass.wav": toneWav(0.2), "stone.wav": toneWav(0.4), "wood.wav": toneWav(0.3) });
  const playbacks = await recordPlaybacks(page);
  await page.goto(sound.url);
  await button(page, "New event").click();
  await enter(field(page, "Event name"), "steps");
  const clips = page.getByRole("treeitem");
  await listed(page, "grass").dragTo(clips.first());
  await listed(page, "stone").dragTo(clips.first());
  await enter(page.getByRole("combobox", { name: "Add a sound" }), "woo");
  await clips.first().click();
  await select(page, "Kind of container", "Switch");
  await clips.nth(3).dragTo(clips.nth(1));
  await clips.filter({ hasText: "stone" }).click();
  await enter(field(page, "Name"), "rock");
  await enter(field(page, "Gain (dB)"), -3);
  await page.getByRole("tree").press("Alt+ArrowUp");
  await page.getByRole("tree").press("ArrowDown");
  await page.getByRole("tree").press("Delete");
  await sound.saved("events").toEqual([
    {
      id: "steps",
      rootClip: {
        type: "SwitchContainerAudioClip",
        parameter: "surface",
        names: ["wood", "rock"],
        children: ["wood", { sound: "stone", gain: -3 }],
      },
    },
  ]);

  const heard = () =>
    expect.poll(async () => (await playbacks.read()).map(({ duration }) => duration.toFixed(1)));
  await button(page, "Play").click();
  await heard().toEqual(["0.3"]);
  await select(page, "surface", "rock");
  await button(page, "Play").click();
  await heard().toEqual(["0.3", "0.4"]);
});

test("every declared option of an event has a control, and a bad value is refused", async ({
  page,
  sound,
}) => {
  sound.write({ "music/door.wav": toneWav(0.2) });
  await page.goto(sound.url);
  await page.getByRole("checkbox", { name: "3D" }).check();
  const { properties } = JSON.parse(readFileSync("dist/schemas/bank.json", "utf8")).definitions
    .EventDescription;
  const shown = (await page.locator("#events-view").innerText()).toLowerCase().replaceAll(" ", "");
  for (const key of Object.keys(properties).filter(
    (key) => !["type", "id", "rootClip"].includes(key),
  )) {
    expect(shown).toContain(key.replace(/^is|Id$/, "").toLowerCase());
  }
  await expect(page.getByRole("combobox", { name: "Bus" }).locator(":checked")).toHaveText("music");
  await select(page, "Bus", "effects");
  await button(page, "Add: Cone").click();
  await enter(field(page, "Outer gain (dB)"), -20);
  const saved = [
    {
      id: "music/door",
      is3D: true,
      busId: "effects",
      cone: { inner: 90, outer: 180, outerGainDb: -20 },
    },
  ];
  await sound.saved("events").toEqual(saved);

  await enter(field(page, "Distance min"), 500);
  await expect(page.getByRole("alert")).toContainText("distanceM");
  await expect(field(page, "Distance min")).toHaveValue("");
  await enter(field(page, "Priority"), 3);
  await sound.saved("events").toEqual([{ ...saved[0], priority: 3 }]);
});

test("a curve is dragged as one step, and the sliders and the top view are heard", async ({
  page,
  sound,
}) => {
  sound.write({
    "wind.loop.wav": toneWav(0.5),
    "bank.json": { events: [{ id: "wind", is3D: true }] },
  });
  await page.goto(sound.url);
  await button(page.getByRole("complementary"), "Add: Bindings").click();
  const point = page.getByRole("button", { name: "Point 1" });
  await point.click();
  await drag(page, point, 60);
  const keys = () => JSON.parse(sound.text()).events[0].bindings?.[0].curve.keys;
  await expect.poll(() => keys()?.[0].time).toBeGreaterThan(0.15);
  await page.keyboard.press("Control+z");
  await expect.poll(keys).toEqual([
    { time: 0, value: 0 },
    { time: 1, value: 1 },
  ]);
  await button(page, "Add point").click();
  await page.getByRole("button", { name: "Point 2" }).press("Shift+ArrowUp");
  await expect.poll(() => keys()[1]).toEqual({ time: 0.5, value: 0.6 });

  const playing = page.getByRole("list", { name: "Playing" });
  await button(page, "Play").click();
  await expect(playing).toContainText('The parameter "intensity" has turned it down');
  await page.getByRole("slider", { name: "intensity" }).fill("1");
  await expect(playing).toHaveText("■wind");
  await drag(page, button(page, "Source"), 70);
  await expect(playing).toContainText("Its distance from the listener");
  await enter(field(page, "Distance max"), 1000);
  await expect(playing).toHaveText("■wind");
  await page.getByTitle("Start the game").click();
  await sound.saved("parameters").toEqual({ intensity: 1 });
  await button(page, "Stop").click();
  await expect(playing.getByRole("listitem")).toHaveCount(0);
});

test("a sound's files follow its name and its kind, and one in use is not deleted", async ({
  page,
  sound,
}) => {
  sound.write({
    "a.wav": footstepTake({ steps: 4, sampleRate: 16_000 }).wav,
    "bank.json": {
      events: [
        { id: "a", gain: -2 },
        { id: "walk", rootClip: { sound: "a", pitch: 5 } },
      ],
    },
  });
  const playbacks = await recordPlaybacks(page);
  await page.goto(sound.url);
  await select(page, "Treat the file as", "A take, sliced into a pool");
  await expect.poll(() => sound.files()).toEqual(["a.take.wav", "bank.json"]);
  await enter(field(page, "Event name"), "steps/stone");
  await expect.poll(() => sound.files()).toEqual(["bank.json", "steps/stone.take.wav"]);
  await sound.saved("events").toEqual([
    { id: "steps/stone", gain: -2 },
    { id: "walk", rootClip: { sound: "steps/stone", pitch: 5 } },
  ]);
  await button(page, "Play").click();
  await expect.poll(async () => (await playbacks.read())[0]?.duration).toBeLessThan(0.5);

  await button(page, "Delete").click();
  await button(page, "Delete them").click();
  await expect(page.getByRole("alert")).toContainText("walk");
  await listed(page, "walk").click();
  await button(page, "Delete").click();
  await button(page, "Delete").click();
  await button(page, "Delete them").click();
  await expect.poll(() => sound.files()).toEqual(["bank.json"]);
});

test("of 2,000 events, only those in sight are drawn, and the keyboard finds any", async ({
  page,
  sound,
}) => {
  const events = Array.from({ length: 2000 }, (_, at) => ({
    id: `line/${1000 + at}`,
    rootClip: "tone",
  }));
  sound.write({ "tone.wav": toneWav(0.1), "bank.json": { events } });
  const before = sound.text();
  await page.goto(sound.url);
  await page.getByRole("listbox").press("End");
  await expect(listed(page, "line/2999")).toBeInViewport();
  expect(await page.getByRole("listbox").getByRole("option").count()).toBeLessThan(100);
  await page.getByRole("searchbox").fill("234 LINE");
  await page.getByRole("searchbox").press("ArrowDown");
  await expect(field(page, "Event name")).toHaveValue("line/1234");
  await enter(field(page, "Priority"), 1);
  const entry = '"line/1234",\n      "rootClip": "tone"';
  const after = before.replace(entry, `${entry},\n      "priority": 1`);
  await expect.poll(() => sound.text() === after).toBe(true);
});

test("a file that cannot be read is named, and a clash of names is put right here", async ({
  page,
  sound,
}) => {
  sound.write({ "bad.wav": "not audio", "door.wav": toneWav(0.2), "door.loop.wav": toneWav(0.3) });
  const playbacks = await recordPlaybacks(page);
  await page.goto(sound.url);
  await expect(page.getByRole("alert")).toContainText('would both be the event "door"');
  await listed(page, "door").click();
  await enter(field(page, "Event name"), "hum");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => sound.files()).toEqual(["bad.wav", "door.wav", "hum.loop.wav"]);

  await listed(page, "bad").dblclick();
  await expect(page.getByRole("alert")).toContainText("bad.wav");
  await button(page, "Dismiss").click();
  await listed(page, "door").dblclick();
  await expect.poll(async () => (await playbacks.read())[0]?.duration).toBeCloseTo(0.2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a blend's curves, a repeat, a release and a pool's options make a folder that builds", async ({
  page,
  sound,
  scratch,
}) => {
  sound.write({
    "gun.pool/a.wav": toneWav(0.2),
    "gun.pool/b.wav": toneWav(0.3),
    "tail.wav": toneWav(0.4),
  });
  const playbacks = await recordPlaybacks(page);
  await page.goto(sound.url);
  await enter(field(page, "Pitch random (cents)"), 0);
  await select(page, "Wrap in", "Blend");
  await enter(page.getByRole("combobox", { name: "Add a sound" }), "tail");
  await button(page, "Add: Volume in blend").click();
  await page.getByRole("treeitem").first().click();
  await select(page, "Wrap in", "Repeat");
  await enter(field(page, "Interval (s)"), 0.5);
  await button(page, "Add: Release").click();
  const release = page.getByRole("group", { name: "Release clips" });
  await listed(page, "tail").dragTo(release.getByRole("tree"));
  await enter(field(release, "End (s)"), 0.1);
  const blend = {
    children: [{ sound: "gun", pitchRandom: 0 }, "tail"],
    parameter: "intensity",
    curves: [null, { keys: [{ value: 0 }, { value: 1 }] }],
  };
  await sound.saved("events").toMatchObject([
    {
      id: "gun",
      rootClip: { interval: 0.5, child: blend },
      release: { sound: "tail", end: 0.1 },
    },
  ]);

  await button(page, "Play").click();
  await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThan(1);
  await button(page, "Stop").click();
  await expect.poll(async () => (await playbacks.read()).at(-1).duration).toBeCloseTo(0.1);
  const { status, stderr } = heelstrike(["build", "sound", "--out", "out"], scratch);
  expect(status, stderr).toBe(0);
});

// Edits that could lose work, or leave a wrong result unsaid.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toneWav } from "../../scripts/examples/tone.js";
import { heelstrike } from "../support/fixtures.js";
import { writeFiles } from "../support/sound-folder.js";
import { button, drop, enter, expect, field, folderTest as test } from "../support/studio.js";
import { openTake, savedCuts, steps, tile } from "./studio-slice-support.js";

test("a rename that cannot be written deletes nothing", async ({ page, sound }) => {
  sound.write({ "door.wav": toneWav(0.1), "shout.wav": toneWav(0.1) });
  await page.goto(sound.url);
  await enter(field(page, "Event name"), "shout.wav/door");
  await expect(page.getByRole("alert")).toContainText("is not saved");
  expect(sound.files()).toEqual(["door.wav", "shout.wav"]);
  await button(page, "Undo").click();
  await expect(page.locator("#save-state")).toContainText("Saved");
  expect(sound.files()).toEqual(["door.wav", "shout.wav"]);
});

test("marks follow an event's new name, and keep it from being deleted", async ({
  page,
  sound,
}) => {
  sound.write({
    "whoosh.wav": toneWav(0.1),
    "hero.contacts.json": { events: { punch: "whoosh" }, clips: {} },
  });
  await page.goto(sound.url);
  await enter(field(page, "Event name"), "swing ");
  await expect
    .poll(() => JSON.parse(sound.text("hero.contacts.json")).events)
    .toEqual({ punch: "swing" });
  await expect(field(page, "Event name")).toBeFocused();
  await button(page, "Delete").click();
  await button(page, "Delete them").click();
  await expect(page.getByRole("alert")).toContainText("A mark in hero.contacts.json");
});

test("Slice does not remove a take that an event plays", async ({ page, sound }) => {
  sound.write({ "bank.json": { events: [{ id: "step", rootClip: "walk" }] } });
  await openTake(page, sound);
  await button(page, "Remove").click();
  await button(page, "Delete them").click();
  await expect(page.getByRole("alert")).toContainText('"step" names "walk"');
});

test("cuts that were made on another recording are warned of, here and by the build", async ({
  page,
  sound,
}) => {
  await openTake(page, sound);
  await tile(page, 2).click();
  await page.keyboard.press("Delete");
  await expect.poll(async () => (await savedCuts(page, sound)).clips?.length).toBe(5);
  sound.write({ "walk.take.wav": steps(9) });
  await expect(page.getByText(/was made from .* s of audio/)).toBeVisible();
  const flags = ["--check", "--cache", "../cache"];
  expect(heelstrike(["build", ".", ...flags], sound.path).stderr).toMatch(
    /was made from .* s of audio/,
  );
});

test("undo names an outside change, and brings back the very bytes", async ({
  page,
  sound,
  scratch,
}) => {
  const [first, second, third] = [0.1, 0.2, 0.3].map((seconds) => toneWav(seconds));
  writeFiles(scratch, { "bang.wav": first });
  await page.goto(sound.url);
  await drop(page, [join(scratch, "bang.wav")]);
  await expect.poll(() => sound.files()).toEqual(["bang.wav"]);
  for (const bytes of [second, third]) {
    const read = page.waitForResponse(/api\/file\?/);
    sound.write({ "bang.wav": bytes });
    await (await read).finished();
  }
  await page.keyboard.press("Control+z");
  await expect(page.getByText("Undone: Outside change to bang.wav")).toBeVisible();
  await expect.poll(() => readFileSync(join(sound.path, "bang.wav")).length).toBe(second.length);
});

test("an arrow key on a menu of actions does none of them", async ({ page, sound }) => {
  sound.write({ "door.wav": toneWav(0.1) });
  await page.goto(sound.url);
  for (const name of ["Wrap in", "Treat the file as"]) {
    await page.getByRole("combobox", { name }).press("ArrowDown");
    await page.keyboard.press("Escape");
  }
  await enter(field(page, "Gain (dB)"), -1);
  await sound.saved("events").toEqual([{ id: "door", gain: -1 }]);
  expect(sound.files()).toEqual(["bank.json", "door.wav"]);
});

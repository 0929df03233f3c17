import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { heelstrike } from "../support/fixtures.js";
import {
  button,
  drag,
  drop,
  enter,
  expect,
  field,
  folderTest as test,
  warnsOnLeaving,
} from "../support/studio.js";
import {
  CUTS,
  cutsOf,
  openTake,
  region,
  savedCuts,
  spans,
  steps,
  take,
  tile,
  tiles,
  watchSlicer,
} from "./studio-slice-support.js";

test.use({ viewport: { width: 900, height: 700 } });

const [start, end] = ["Start (s)", "End (s)"].map((name) => (page) => field(page, name));
const sensitivity = (page) => page.getByRole("slider", { name: "Sensitivity" });
const idle = (page) => expect(page.locator(".busy")).toHaveCount(0);

test("Sensitivity and Sound keep hand edits, and a run of presses is one undo", async ({
  page,
  sound,
}) => {
  await openTake(page, sound);
  const original = await cutsOf(page);
  const moved = Number((original[0].end - 0.05).toFixed(3));
  await enter(end(page), moved);
  await tile(page, 3).press("Enter");
  await page.keyboard.press("Delete");
  await page.getByLabel("Clip 4 in the pool").uncheck();
  const edited = await savedCuts(page, sound);
  const holdsEdits = ({ clips }) => {
    expect(clips[0]).toMatchObject({ start: original[0].start, end: moved });
    const at = ({ attack }) => clips.find(({ start, end }) => start <= attack && attack < end);
    expect(at(original[2])).toBeUndefined();
    expect(at(original[4])).toMatchObject({ inPool: false, reason: "left out by hand" });
  };

  for (const value of [0.55, 0.6, 0.65]) {
    await sensitivity(page).press("ArrowRight");
    await expect.poll(async () => (await savedCuts(page, sound)).settings?.sensitivity).toBe(value);
  }
  holdsEdits(await savedCuts(page, sound));
  await page.keyboard.press("Control+z");
  expect(await savedCuts(page, sound)).toEqual(edited);

  for (const mode of ["dense", "hits"]) {
    const label = mode === "dense" ? "Every drum stroke" : "Steps and other hits";
    await page.getByRole("combobox", { name: "Sound" }).selectOption({ label });
    await expect.poll(async () => (await savedCuts(page, sound)).settings?.mode).toBe(mode);
    holdsEdits(await savedCuts(page, sound));
  }
  expect(spans((await savedCuts(page, sound)).clips)).toEqual(spans(edited.clips));
  const built = heelstrike(["build", sound.path, "--out", join(sound.path, "../built")]);
  expect(built.status, built.stderr).toBe(0);

  await button(page, "Discard my edits").click();
  await expect(tiles(page)).toHaveCount(6);
  expect(await savedCuts(page, sound)).toEqual({ settings: { mode: "hits" } });
});

test("a time that was typed and undone never reaches another cut", async ({ page, sound }) => {
  await openTake(page, sound);
  const original = await cutsOf(page);
  await enter(end(page), (original[0].end - 0.05).toFixed(3));
  await page.keyboard.press("Control+z");
  await expect(end(page)).toHaveValue(original[0].end.toFixed(3));
  await tile(page, 3).click();
  await expect(end(page)).toHaveValue(original[2].end.toFixed(3));
  const earlier = Number((original[2].start - 0.005).toFixed(3));
  await enter(start(page), earlier);
  const expected = spans(original).with(2, [earlier, original[2].end]);
  expect(spans((await savedCuts(page, sound)).clips)).toEqual(expected);

  // Typed with no Enter, it is for the cut that was chosen while it was typed.
  const shorter = Number((original[2].end - 0.05).toFixed(3));
  await end(page).fill(`${shorter}`);
  await tile(page, 5).click();
  expect(spans((await savedCuts(page, sound)).clips)).toEqual(expected.with(2, [earlier, shorter]));
});

test("edits show and are saved with the slicer stopped, and cost only their cuts", async ({
  page,
  sound,
}) => {
  const slicer = await watchSlicer(page);
  await openTake(page, sound);
  await expect(region(page, 2)).toBeVisible();
  const original = await cutsOf(page);
  await slicer.asked();
  await slicer.hold();

  await drag(page, region(page, 2).locator('[part~="region-handle-right"]'), -10);
  await tile(page, 5).click();
  await page.keyboard.press("s");
  await tile(page, 3).click();
  await page.keyboard.press("Delete");
  await expect(tiles(page)).toHaveCount(6);
  await expect(page.getByRole("heading", { name: "Cut 3" })).toBeVisible();
  const { clips } = await savedCuts(page, sound);
  expect(clips[1].end).toBeLessThan(original[1].end - 0.02);
  const middle = expect.closeTo((original[4].start + original[4].end) / 2, 5);
  expect(spans(clips.slice(2))).toEqual([
    ...spans([original[3]]),
    [original[4].start, middle],
    [middle, original[4].end],
    ...spans([original[5]]),
  ]);

  await slicer.release();
  await expect(page.locator("#slice-sheet")).not.toContainText("…");
  await expect(page.getByRole("heading", { name: "Cut 3" })).toBeVisible();
  const asked = await slicer.asked();
  expect(asked.filter((name) => name !== "cut")).toEqual(["measure", "measure", "measure"]);

  // What was measured by itself is what slicing the whole take gives.
  for (const [index, clip] of (await cutsOf(page)).entries()) {
    const text = await page.locator(".tile p").nth(index).innerText();
    for (const [word, key] of Object.entries({ peak: "peakDb", RMS: "rmsDb", gain: "gainDb" })) {
      const shown = Number(new RegExp(`${word} (\\S+) dB`).exec(text)?.[1]);
      expect(Math.abs(shown - clip[key]), `${key} of ${index}`).toBeLessThan(0.25);
    }
  }
});

test("an edit made while hits are being found is kept, and Download waits for both", async ({
  page,
  sound,
}) => {
  const slicer = await watchSlicer(page);
  await openTake(page, sound);
  await idle(page);
  await slicer.hold();
  for (let press = 0; press < 3; press++) await sensitivity(page).press("ArrowRight");
  await tile(page, 2).press("Enter");
  await page.keyboard.press("Delete");
  await expect(sensitivity(page)).toHaveValue("0.65");
  const download = page.waitForEvent("download");
  await button(page, "Download zip").click();
  await slicer.release();
  const zip = unzipSync(readFileSync(await (await download).path()));
  const expected = { settings: { sensitivity: 0.65 }, clips: { length: 5 } };
  expect(JSON.parse(strFromU8(zip["manifest.json"]))).toMatchObject(expected);
  expect(await savedCuts(page, sound)).toMatchObject(expected);
});

test("keys act on the cut that was pointed at", async ({ page, sound }) => {
  await openTake(page, sound);
  const original = await cutsOf(page);
  const [fourth, fifth] = [
    await region(page, 4).boundingBox(),
    await region(page, 5).boundingBox(),
  ];
  await page.mouse.click((fourth.x + fourth.width + fifth.x) / 2, fourth.y + 40);
  await page.keyboard.press("s");
  await expect(page.getByRole("alert")).toContainText("no cut at the cursor");
  await expect(tiles(page)).toHaveCount(6);
  await button(page, "Dismiss").click();

  await page.getByLabel("Clip 3 in the pool").uncheck();
  await page.keyboard.press("Delete");
  expect(spans((await savedCuts(page, sound)).clips)).toEqual(spans(original.toSpliced(2, 1)));
});

test("a drag in a gap makes a cut, which stops at the next one", async ({ page, sound }) => {
  await openTake(page, sound);
  await expect(region(page, 5)).toBeVisible();
  const [fourth, fifth] = [
    await region(page, 4).boundingBox(),
    await region(page, 5).boundingBox(),
  ];
  await page.mouse.move((fourth.x + fourth.width + fifth.x) / 2, fourth.y + 40);
  await page.mouse.down();
  await page.mouse.move(fifth.x + 15, fourth.y + 40, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByRole("heading", { name: "Cut 5" })).toBeVisible();
  const { clips } = await savedCuts(page, sound);
  expect(clips).toHaveLength(7);
  expect(clips[4]).toMatchObject({ end: clips[5].start, inPool: true });
  await expect(page.locator('#slice-wave [part~="region"]')).toHaveCount(7);
});

test("Cancel stops one file, and a file that opens late leaves the view alone", async ({
  page,
  sound,
  scratch,
}) => {
  const slicer = await watchSlicer(page);
  await openTake(page, sound);
  await idle(page);
  await slicer.hold();
  writeFileSync(join(scratch, "notes.wav"), "not audio");
  await drop(page, [
    take(scratch, "a.wav", 2),
    join(scratch, "notes.wav"),
    take(scratch, "b.wav", 3),
  ]);
  await expect(button(page, "Cancel a.wav")).toBeVisible();
  await tile(page, 2).press("Enter");
  await page.keyboard.press("Delete");
  await button(page, "Cancel a.wav").click();
  await slicer.release();

  await expect(page.getByRole("radio", { name: "b.wav" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("notes.wav: ");
  await expect(page.getByRole("radio", { name: "walk.wav" })).toBeChecked();
  expect((await savedCuts(page, sound)).clips).toHaveLength(5);
  expect(sound.files()).toEqual(["b.take.wav", CUTS, "walk.take.wav"]);
});

test("with the server gone, Download works or says why not, and edits stay guarded", async ({
  page,
  sound,
}) => {
  await openTake(page, sound);
  sound.stop();
  await tile(page, 1).press("Delete");
  expect(await cutsOf(page)).toHaveLength(5);
  await button(page, "Remove").click();
  await button(page, "Delete them").click();
  expect(await warnsOnLeaving(page)).toBe(true);
  await button(page, "Undo").click();
  await expect(tiles(page)).toHaveCount(5);

  sound.write({ "zebra.take.wav": steps(2) });
  await sound.start();
  await expect(page.getByRole("radio", { name: "zebra.wav" })).toBeVisible();
  expect((await savedCuts(page, sound)).clips).toHaveLength(5);
  sound.stop();
  await button(page, "Download zip").click();
  await expect(page.getByText(/zebra.wav could not be downloaded.*does not answer/)).toBeVisible();
});

test("Remove asks first, deletes both files, and can be undone", async ({ page, sound }) => {
  await openTake(page, sound);
  await tile(page, 1).press("Delete");
  const cuts = await savedCuts(page, sound);
  await button(page, "Remove").click();
  await expect(page.getByRole("dialog")).toContainText(CUTS);
  await page.keyboard.press("Delete");
  await button(page, "Keep them").press("Enter");
  expect(await savedCuts(page, sound)).toEqual(cuts);
  await button(page, "Remove").click();
  await button(page, "Delete them").click();
  await expect.poll(() => sound.files()).toEqual([]);
  await page.keyboard.press("Control+z");
  await expect.poll(() => sound.files()).toEqual([CUTS, "walk.take.wav"]);
  expect(await savedCuts(page, sound)).toEqual(cuts);
});

test("cuts that are written outside are shown, and bad ones are explained and left", async ({
  page,
  sound,
}) => {
  await openTake(page, sound);
  sound.write({ "<img src=x>.take.wav": steps(2) });
  await expect(page.getByRole("radio", { name: "<img src=x>" })).not.toBeChecked();
  sound.write({
    [CUTS]: {
      clips: [
        { start: 1.5, end: 1.8 },
        { start: 0.5, end: 0.9 },
      ],
    },
  });
  await expect(tiles(page)).toHaveCount(2);
  await expect(start(page)).toHaveValue("0.500");

  for (const [text, cause] of [
    ['{ "clips": [{ "start": 1, "end": 99 }] }', "outside the audio"],
    ['{ "settings": { "sensitivty": 1 } }', "sensitivty"],
    ['{ "clips": [', "JSON"],
  ]) {
    sound.write({ [CUTS]: text });
    await expect(page.getByRole("alert")).toContainText(new RegExp(`${CUTS}: .*${cause}`));
    await page.keyboard.press("a");
    await expect(page.locator("#save-state")).toContainText("Saved");
    expect(sound.text(CUTS)).toBe(text);
  }
});

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { slice } from "heelstrike/slice";
import {
  button,
  downloaded,
  drop,
  expect,
  test as staticTest,
  folderTest as test,
} from "../support/studio.js";
import {
  CUTS,
  cutsOf,
  savedCuts,
  spans,
  steps,
  take,
  tile,
  tiles,
  zipOf,
} from "./studio-slice-support.js";

test("a zip that is dropped on Events opens as a take, and not as its clips", async ({
  page,
  sound,
  scratch,
}) => {
  const { cuts } = await yesterday(scratch);
  await page.goto(sound.url);
  await drop(page, [join(scratch, "walk.zip")]);
  await expect(tiles(page)).toHaveCount(cuts.length);
  await expect.poll(() => sound.files()).toEqual([CUTS, "walk.take.wav"]);
});

/** Yesterday's download, with a cut deleted and one shortened: as a zip, and unpacked. */
async function yesterday(scratch) {
  const { clips } = (await slice(steps(6), { name: "walk.wav" })).manifest;
  clips[0].end -= 0.05;
  const edited = { clips: clips.toSpliced(2, 1), settings: { sensitivity: 0.6 } };
  const { manifest, files } = await slice(steps(6), { name: "walk.wav", manifest: edited });
  const folder = join(scratch, "unzipped");
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  writeFileSync(join(scratch, "walk.zip"), zipSync(Object.fromEntries(files)));
  return {
    cuts: spans(manifest.clips),
    paths: {
      recording: take(scratch, "walk.wav", 6),
      manifest: join(folder, "manifest.json"),
      zip: join(scratch, "walk.zip"),
      folder,
    },
  };
}

for (const drops of [
  [["manifest", "recording"]],
  [["manifest"], ["recording"]],
  [["recording"], ["zip"]],
  [["folder", "recording"]],
  [["zip"], ["recording"]],
]) {
  const story = drops.map((names) => names.join(" with ")).join(", then ");
  test(`dropping ${story} restores the edited cuts`, async ({ page, sound, scratch }) => {
    const { cuts, paths } = await yesterday(scratch);
    await page.goto(`${sound.url}#slice`);
    for (const names of drops) {
      await drop(
        page,
        names.map((name) => paths[name]),
      );
      await expect(page.getByRole("alert").or(tiles(page)).first()).toBeVisible();
    }
    await expect(tiles(page)).toHaveCount(5);
    await expect.poll(() => sound.files()).toEqual([CUTS, "walk.take.wav"]);
    const isOriginal = () => readFileSync(join(sound.path, "walk.take.wav")).equals(steps(6));
    await expect.poll(isOriginal).toBe(true);
    const { clips, ...rest } = await savedCuts(page, sound);
    expect(spans(clips)).toEqual(cuts);
    expect(rest).toEqual({
      settings: { sensitivity: 0.6 },
      source: { duration: expect.any(Number) },
    });
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("the unzipped folder alone gives one take, and says that it was rebuilt", async ({
  page,
  sound,
  scratch,
}) => {
  const { cuts, paths } = await yesterday(scratch);
  await page.goto(`${sound.url}#slice`);
  await drop(page, [paths.folder]);
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("from its clips");
  await expect(page.getByRole("radio")).toHaveCount(1);
  const [before, after] = [
    JSON.parse(readFileSync(paths.manifest, "utf8")).clips,
    await cutsOf(page),
  ];
  expect(spans(after)).toEqual(cuts);
  for (const [at, clip] of after.entries()) expect(clip.peakDb).toBeCloseTo(before[at].peakDb, 0);
});

test("a manifest is not applied to another recording of the same name", async ({
  page,
  sound,
  scratch,
}) => {
  const { paths } = await yesterday(scratch);
  await page.goto(`${sound.url}#slice`);
  await drop(page, [paths.manifest, take(scratch, "walk.wav", 9)]);
  await expect(page.getByRole("alert")).toContainText("another length");
  await expect(tiles(page)).toHaveCount(9);
  await drop(page, [take(scratch, "walk.wav", 3)]);
  await expect.poll(() => sound.files()).toEqual(["walk-2.take.wav", "walk.take.wav"]);
  expect(Object.keys(await zipOf(page))).toContain("walk-2/walk-2-03.wav");
});

staticTest(
  "with no folder, edits outlast a reload, and the zip opens again",
  async ({ page, studio, scratch }) => {
    await page.goto(studio);
    await drop(page, [take(scratch, "walk.wav", 4), take(scratch, "run.wav", 3)]);
    await expect(page.getByRole("radio")).toHaveCount(2);
    await tile(page, 1).press("Delete");
    await expect(page.locator("#save-state")).toContainText("Saved");
    await page.reload();
    await page.getByRole("radio", { name: "walk.wav" }).check();
    await expect(tiles(page)).toHaveCount(3);

    const { bytes } = await downloaded(page, "Download zip");
    expect(Object.keys(unzipSync(bytes))).toContain("walk/walk-03.wav");
    writeFileSync(join(scratch, "slices.zip"), bytes);
    await button(page, "Discard my edits").click();
    await expect(tiles(page)).toHaveCount(4);
    await drop(page, [join(scratch, "slices.zip")]);
    await expect(page.getByText("walk.wav now has the cuts")).toBeVisible();
    await page.getByRole("radio", { name: "walk.wav" }).check();
    await expect(tiles(page)).toHaveCount(3);
    await expect(page.getByRole("radio")).toHaveCount(2);
  },
);

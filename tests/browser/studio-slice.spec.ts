import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordPlaybacks } from "heelstrike/playwright";
import { characterGlb } from "../../scripts/examples/character.js";
import { footstepTake } from "../../scripts/examples/take.js";
import { heelstrike } from "../support/fixtures.js";
import { drag, drop, expect, test } from "../support/studio.js";
import { cutsOf, manifestOf, take, zipOf } from "./studio-slice-support.js";

test("dropped takes download as what the command line writes", async ({
  page,
  studio,
  scratch,
}) => {
  const files = [take(scratch, "walk.wav", 4), take(scratch, "шаги & #2.wav", 3)];
  await page.goto(studio);
  await drop(page, files);
  await expect(page.getByRole("radio")).toHaveCount(2);
  await expect(page.getByRole("radio", { name: "walk.wav" })).toBeChecked();

  const out = join(scratch, "out");
  expect(heelstrike(["slice", ...files, "--out", out]).status).toBe(0);
  const written = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(out, path)).isFile(),
  );
  const zip = await zipOf(page);
  expect(Object.keys(zip).sort()).toEqual(written.sort());
  for (const path of written)
    expect(readFileSync(join(out, path)).equals(zip[path]), path).toBe(true);
});

test("cuts are edited by mouse and keyboard, and undone", async ({ page, studio }) => {
  await page.goto(studio);
  await page.getByRole("button", { name: "Use the example" }).click();
  const tiles = page.getByRole("button", { name: /^Play clip/ });
  await expect(tiles).toHaveCount(10);
  const original = await cutsOf(page);

  await drag(page, page.locator('[part~="cut-2"] [part~="region-handle-right"]'), 20);
  const longer = await cutsOf(page);
  expect(longer[1].end).toBeGreaterThan(original[1].end + 0.1);

  for (const [key, count] of Object.entries({ s: 11, m: 10, a: 11, Delete: 10 })) {
    await page.keyboard.press(key);
    await expect(tiles).toHaveCount(count);
  }
  await page.getByLabel("Clip 4 in the pool").uncheck();
  expect((await cutsOf(page))[3]).toMatchObject({ inPool: false, reason: "left out by hand" });
  for (let edit = 0; edit < 6; edit++) await page.keyboard.press("Control+z");
  expect(await cutsOf(page)).toEqual(original);
  await page.getByRole("button", { name: "Redo" }).click();
  expect(await cutsOf(page)).toEqual(longer);

  await page.getByRole("slider", { name: "Sensitivity" }).fill("0.9");
  await expect.poll(async () => (await manifestOf(page)).settings.sensitivity).toBe(0.9);

  await page.getByRole("button", { name: "Play clip 2" }).click();
  const width = async () => (await page.locator('[part~="cut-2"]').boundingBox())?.width;
  const whole = await width();
  await page.getByRole("slider", { name: "Zoom" }).fill("0.4");
  await expect.poll(width).toBeGreaterThan(2 * whole);
  await page.mouse.move(300, 160);
  await page.mouse.wheel(0, 2000);
  await expect.poll(width).toBeCloseTo(whole, 0);
});

test("clips and the pool can be heard, here and on the character", async ({ page, studio }) => {
  const playbacks = await recordPlaybacks(page);
  const count = async () => (await playbacks.read()).length;
  await page.goto(studio);
  await page.getByRole("button", { name: "Use the example" }).click();
  await page.getByRole("button", { name: "Play clip 2" }).click();
  await expect.poll(count).toBe(1);
  await page.keyboard.press("ArrowRight");
  await expect.poll(count).toBe(2);
  const clips = await cutsOf(page);
  for (const [index, { duration }] of (await playbacks.read()).entries()) {
    expect(duration).toBeCloseTo(clips[index + 1].duration, 2);
  }

  await page.getByRole("button", { name: "walking pace" }).click();
  await expect.poll(count).toBeGreaterThan(5);
  await page.setViewportSize({ width: 900, height: 500 });
  await page.getByRole("link", { name: "Mark and hear" }).click();
  await expect(page.getByText(/Playing \d clips from walk.wav/)).toBeVisible();
  await playbacks.reset();
  await expect.poll(count).toBeGreaterThan(1);
});

test("a take with many cuts fits a laptop, and works by keyboard alone", async ({
  page,
  studio,
  scratch,
}) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.goto(studio);
  await drop(page, [take(scratch, "long.wav", 80)]);
  await expect(page.getByRole("button", { name: "Play clip 1", exact: true })).toBeFocused();
  await expect(page.getByRole("slider", { name: "Zoom" })).not.toHaveValue("0");
  const download = page.getByRole("button", { name: "Download zip" });
  await expect(download).toBeInViewport({ ratio: 1 });

  for (const key of ["ArrowRight", "a"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { name: "Cut 3" })).toBeVisible();
  for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
  await expect(page.getByRole("slider", { name: "Sensitivity" })).toBeFocused();
  await page.getByRole("button", { name: "Play clip 3", exact: true }).press("Control+z");
  await expect(page.locator("#slice-count")).toContainText("80 clips");
  await expect(page.locator("#slice-sheet [aria-current=true] button")).toBeFocused();

  const edge = page.locator('[part~="cut-2"] [part~="region-handle-right"]');
  await expect(edge).toBeVisible();
  await page.getByRole("slider", { name: "Zoom" }).press("Home");
  await expect(edge).toBeHidden();
});

test("a long take's spectrogram spans its waveform, at any width", async ({
  page,
  studio,
  scratch,
}) => {
  const file = join(scratch, "long.wav");
  writeFileSync(file, footstepTake({ steps: 110, sampleRate: 8000 }).wav);
  await page.goto(studio);
  await drop(page, [file]);
  const zoom = page.getByRole("slider", { name: "Zoom" });
  await expect(zoom).not.toHaveValue("0");
  await zoom.press("Home");
  const overhang = async () => {
    const right = (elements) => Math.max(...elements.map((it) => it.getBoundingClientRect().right));
    const spectrogram = page.locator("#slice-wave :not(.canvases *) > canvas:not(.progress *)");
    const frame = page.locator("#slice-wave");
    return Math.abs((await spectrogram.evaluateAll(right)) - (await frame.evaluateAll(right)));
  };
  for (const width of [1280, 1500, 1000]) {
    await page.setViewportSize({ width, height: 700 });
    await expect.poll(overhang).toBeLessThan(3);
  }
});

test("removing rumble keeps the cuts, and outlasts finding them again", async ({
  page,
  studio,
}) => {
  await page.goto(studio);
  await page.getByRole("button", { name: "Use the example" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("checkbox", { name: "Remove rumble" }).click();
  await expect
    .poll(() => manifestOf(page))
    .toMatchObject({ settings: { highPass: 60 }, clips: { length: 9 } });
  await page.getByRole("combobox", { name: "Sound" }).selectOption("Every drum stroke");
  await expect
    .poll(async () => (await manifestOf(page)).settings)
    .toMatchObject({ highPass: 60, mode: "dense" });
});

test("removing rumble shows in the pictures, and keeps the reasons for exclusions", async ({
  page,
  studio,
  corpus,
}) => {
  await page.goto(studio);
  await drop(page, [join(corpus, "recordings/walk-concrete.flac")]);
  await expect(page.locator("#slice-count")).toContainText("9 clips");
  const inkOf = (canvas) => () =>
    canvas.first().evaluate((it) => {
      const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
      return data.reduce((sum, value) => sum + value, 0);
    });
  const outline = async () => {
    const bars = (await page.locator(".tile path").first().getAttribute("d"))?.match(/(?<=V)\d+/g);
    return (bars ?? []).reduce((sum, height) => sum + Number(height), 0);
  };
  await expect.poll(outline).toBeGreaterThan(0);
  const inks = [outline, inkOf(page.locator("#slice-wave .canvases canvas"))];
  const before = await Promise.all(inks.map((ink) => ink()));
  await page.getByRole("checkbox", { name: "Remove rumble" }).click();
  for (const [at, ink] of inks.entries()) await expect.poll(ink).toBeLessThan(0.8 * before[at]);
  await expect(page.getByRole("list", { name: "Excluded" })).toContainText("too weak");
});

test("a folder with a recording and a rig fills both views, from any view", async ({
  page,
  studio,
  scratch,
}) => {
  mkdirSync(join(scratch, "takes"));
  take(join(scratch, "takes"), "boots.wav", 3);
  take(join(scratch, "takes"), "clogs #2.wav", 4);
  writeFileSync(join(scratch, "hero.glb"), await characterGlb());
  await page.setViewportSize({ width: 900, height: 500 });
  await page.goto(`${studio}#mark`);
  await drop(page, [scratch]);
  await page.getByRole("radio", { name: "clogs" }).check();
  const manifest = Object.keys(await zipOf(page)).find((path) => /^clogs.*manifest/.test(path));

  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText("Playing 4 clips from clogs #2.wav")).toBeVisible();
  const code = page.getByLabel("Code for your game");
  await expect(code).toHaveValue(/hero\.contacts\.js/);
  expect(decodeURIComponent(await code.inputValue())).toContain(`"steps/${manifest}"`);
});

import { build } from "esbuild";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/live.js";

test.use({ viewport: { width: 900, height: 900 } });

test.beforeEach(({ page }) =>
  page.evaluate(async () => {
    const { AudioEngine } = await import("heelstrike");
    const { attachInspector } = await import("heelstrike/inspector");
    const audio = new AudioEngine();
    const loop = (id, options) => ({ ...sound("long.wav", { loop: true }, options).toJSON(), id });
    const events = [
      loop("theme", { busId: "music" }),
      loop("<b>engine</b>", { is3D: true, distanceMin: 5 }),
      loop("river", { is3D: true, distanceMax: 10 }),
      { ...sound("short.wav", {}, { cooldown: 60 }).toJSON(), id: "door" },
      { ...sound("short.wav", {}, { is3D: true }).toJSON(), id: "far shot" },
    ];
    await audio.preload(await audio.loadBank({ events }));
    audio.addZone({ parameter: "cave", sphere: { center: { x: -14, y: 0, z: -4 }, radius: 8 } });
    const before = document.documentElement.outerHTML;
    const inspector = attachInspector(audio);
    const theme = audio.playEvent("theme", { gain: -12 });
    audio.playEvent("<b>engine</b>", { position: { x: 6, y: 0, z: -8 } });
    audio.playEvent("river", { position: { x: 0, y: 0, z: 15 } });
    for (const id of ["door", "door", "door"]) audio.playEvent(id);
    audio.playEvent("far shot", { position: { x: 900, y: 0, z: 0 } });
    audio.setParameter("spede", 2.5);
    Object.assign(window, { audio, inspector, theme, before });
  }),
);

const section = (page, name) => page.getByRole("group", { name });
const row = (page, name, text) => section(page, name).locator(".row", { hasText: text });
const level = (page, bus) => expect.poll(() => page.evaluate((id) => audio.bus(id).level(), bus));

test("it shows voices and why they are silent, plays, drops, parameters, places and memory", async ({
  page,
}) => {
  await expect(row(page, "Voices", "theme")).toHaveText("themeplaying-12.0 dB2D");
  await expect(row(page, "Voices", "<b>engine</b>")).toContainText("at 10.0");
  await expect(row(page, "Voices", "river")).toContainText(/virtual.*at 15.0.*distance/);
  await expect(row(page, "Recent plays", "door")).toContainText("×1");
  await expect(row(page, "Recent drops", "door")).toContainText(/×2.*cooldown/);
  await expect(row(page, "Recent drops", "far shot")).toContainText("distance");
  await expect(row(page, "Parameters", "spede")).toHaveText("spedenothing has read it2.5");
  const megabytes = await page.evaluate(() => (audio.stats().decodedBytes / 1e6).toFixed(1));
  await expect(page.getByText(`${megabytes} MB decoded`)).toBeVisible();
  const places = ["cave", "<b>engine</b>", "river"].map((text) =>
    section(page, "From above").getByText(text).boundingBox(),
  );
  const [cave, engine, river] = await Promise.all(places);
  expect([cave.x < river.x, river.x < engine.x, engine.y < river.y]).toEqual([true, true, true]);
});

test("clipping on one side stays lit until it is cleared", async ({ page }) => {
  const clip = row(page, "Buses", "music").getByRole("button", { name: /^clip/ });
  await expect(row(page, "Buses", "music")).toContainText("-18.0 dB");
  await page.evaluate(() => Object.assign(theme, { pan: -1, volume: 9 }));
  await expect(clip).toBeVisible();
  await page.evaluate(async () => {
    theme.stop();
    const end = audio.context.currentTime + 0.6;
    await until(() => audio.context.currentTime > end);
  });
  await clip.click();
  await expect(clip).toBeHidden();
});

test("mute and solo are heard, take no keys or clicks from the game, and go with it", async ({
  page,
}) => {
  await page.evaluate(() => {
    window.seen = [];
    for (const type of ["keydown", "click"])
      addEventListener(type, (event) => seen.push(event.key ?? type));
  });
  await page.getByRole("button", { name: "Solo music" }).click();
  await level(page, "effects").toBeLessThan(1e-6);
  await level(page, "master").toBeGreaterThan(0.05);
  await page.getByRole("button", { name: "Mute music" }).click();
  await expect(row(page, "Voices", "theme")).toContainText("A mute or a solo here");
  for (const key of ["Space", "Tab", "Enter"]) await page.keyboard.press(key);
  await level(page, "master").toBeLessThan(1e-6);
  expect(
    await page.evaluate(() => [seen, document.activeElement.tagName, audio.bus("music").muted]),
  ).toEqual([[" ", "Tab", "Enter"], "BODY", false]);

  await page.evaluate(() =>
    audio.setBuses([
      { id: "effects" },
      { id: "music", sends: [{ targetBusId: "hall" }] },
      { id: "added" },
      { id: "hall" },
    ]),
  );
  await expect(row(page, "Buses", "added")).toHaveClass(/silenced/);
  await expect(row(page, "Buses", "hall")).not.toHaveClass(/silenced/);
  await page.evaluate(() => inspector.dispose());
  await level(page, "music").toBeGreaterThan(0.05);
  await level(page, "effects").toBeGreaterThan(0.05);
  expect(await page.evaluate(() => document.documentElement.outerHTML === before)).toBe(true);
});

test("it closes to a button, lists a crowd in part, and goes with its engine", async ({ page }) => {
  await page.getByRole("button", { name: "Close" }).click();
  await page.evaluate(() => {
    for (let x = 0; x < 2000; x++) audio.playEvent("river", { position: { x, y: 0, z: 0 } });
  });
  await page.getByRole("button", { name: "Sound" }).click();
  await expect(section(page, "Voices")).toContainText("and 1943 more");
  await page.evaluate(() => audio.dispose());
  await expect(page.locator("heelstrike-inspector")).toHaveCount(0);
});

test("a game that does not import it holds none of it", async () => {
  const holdsIt = async (entries) => {
    const contents = entries.map((entry) => `export * from "./dist/${entry}.js";`).join("");
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: root },
      bundle: true,
      format: "esm",
      external: ["three"],
      write: false,
    });
    return /preact|heelstrike-inspector/.test(outputFiles[0].text);
  };
  expect([await holdsIt(["index", "three"]), await holdsIt(["inspector"])]).toEqual([false, true]);
});

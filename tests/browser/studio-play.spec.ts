import { recordPlaybacks } from "heelstrike/playwright";
import { heelstrike } from "../support/fixtures.js";
import { expect, test } from "../support/studio.js";

test.use({ viewport: { width: 420, height: 400 } });

async function silence(page) {
  for (const name of ["Ambience", "Van", "Music"]) {
    await page.getByRole("checkbox", { name }).uncheck();
  }
}

test("the scene's controls show on its meters and voice counts", async ({ page, studio }) => {
  await page.goto(`${studio}#play`);
  const level = (name) =>
    expect.poll(() => page.getByRole("meter", { name }).evaluate((m) => m.value));
  const count = (name) =>
    expect.poll(async () => Number(await page.locator(`dt:text-is("${name}") + dd`).innerText()));
  await level("crowd").toBeGreaterThan(-60);
  await count("Virtual").toBeGreaterThan(0);
  await page.getByRole("slider", { name: "Crowd" }).fill("0");
  await level("crowd").toBe(-70);

  await level("music").toBeGreaterThan(-36);
  await page.getByRole("checkbox", { name: "Focus" }).check();
  await level("music").toBeLessThan(-50);
  await page.getByRole("checkbox", { name: "Focus" }).uncheck();
  await level("music").toBeGreaterThan(-36);

  await page.getByRole("slider", { name: "Reverb" }).fill("1");
  // The duck is short, so the page itself keeps watch for it.
  const music = page.getByRole("meter", { name: "music" });
  await music.evaluate((meter) => {
    window.lowest = 0;
    const look = () => Object.assign(window, { lowest: Math.min(lowest, meter.value) });
    new MutationObserver(look).observe(meter, { attributes: true });
  });
  await page.getByRole("button", { name: "Ring the bell" }).click();
  await Promise.all([
    expect.poll(() => page.evaluate("lowest")).toBeLessThan(-44),
    level("reverb").toBeGreaterThan(-50),
  ]);

  await page.getByRole("slider", { name: "Rain" }).fill("1");
  await level("ambient").toBeGreaterThan(-31);
  await silence(page);
  await page.getByRole("radio", { name: "Idle" }).check();
  await count("Real").toBe(0);
});

test("each surface has steps of its own", async ({ page, studio }) => {
  const playbacks = await recordPlaybacks(page);
  await page.goto(`${studio}#play`);
  await page.getByRole("slider", { name: "Crowd" }).fill("0");
  await silence(page);
  for (const name of ["Wood", "Grass"]) {
    const { clips } = await (
      await page.request.get(`${studio}steps/${name.toLowerCase()}/manifest.json`)
    ).json();
    await page.getByRole("radio", { name }).check();
    await playbacks.reset();
    await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThan(2);
    for (const { duration } of (await playbacks.read()).slice(1, 3)) {
      expect(Math.min(...clips.map((clip) => Math.abs(clip.duration - duration)))).toBeLessThan(
        2e-4,
      );
    }
  }
});

test("the cave is a zone, the wall hides the van, and the score changes mood", async ({
  page,
  studio,
}) => {
  await page.goto(`${studio}#play`);
  await page.getByRole("slider", { name: "Crowd" }).fill("0");
  const figure = (name) => page.locator(`dt:text-is("${name}") + dd`);
  const meter = (name) => page.getByRole("meter", { name }).evaluate((m) => m.value);
  await page.getByRole("radio", { name: "Stone" }).check();
  await expect(figure("In the cave")).toHaveText("0%");
  await page.waitForFunction(() => document.body.textContent.includes("muffled"));
  await expect.poll(() => meter("van")).toBeGreaterThan(-45);
  await page.getByRole("radio", { name: "Gravel" }).check();
  await page.waitForFunction(() => document.getElementById("play-cave").textContent === "100%");

  await page.getByRole("radio", { name: "Chase" }).check();
  await expect(page.getByText(/^chase, bar \d$/)).toBeVisible();
  await page.getByRole("radio", { name: "Calm" }).check();
  await page.waitForFunction(() => document.body.textContent.includes("turn, bar 1, then calm"));
  await expect(page.getByText(/^calm, bar \d$/)).toBeVisible();
});

test("the server has only the page's files, and names a port in use", async ({ page, studio }) => {
  expect(new URL(studio).hostname).toBe("127.0.0.1");
  expect((await page.request.get(`${studio}..%2fcli.js`)).status()).toBe(404);
  const second = heelstrike(["studio", "--port", new URL(studio).port]);
  expect(second.status).toBe(1);
  expect(second.stderr).toMatch(/^heelstrike: port \d+ is in use.*\n$/);
});

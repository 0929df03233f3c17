import { test as base, chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { chromiumOptions, findFirefox } from "../../scripts/lib/browsers.js";
import { startSite } from "../../scripts/lib/site.js";
import { Signal } from "./signal.js";

export { expect } from "@playwright/test";

/** A block of 128 frames is then exactly 5 ms, so steps land on round times. */
export const RATE = 25_600;
/** The steepest step of a 10 ms fade from full level, with room for rounding. */
export const SMOOTH = 1.1 / (0.01 * RATE);

export const test = base.extend({
  inFirefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern.
    ({}, use, worker) => use(worker.project.name === "firefox"),
    { scope: "worker" },
  ],

  // Playwright cannot drive a stock Firefox; Puppeteer can, and both pages have `evaluate`.
  stagePage: [
    async ({ inFirefox }, use) => {
      const site = await startSite();
      const browser = inFirefox
        ? await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() })
        : await chromium.launch(chromiumOptions());
      const page = await browser.newPage();
      await page.goto(site.url);
      await use(page);
      await browser.close();
      await site.close();
    },
    { scope: "worker" },
  ],

  /** `scene` runs in the page, so it can use only its argument: see `stage.ts`. */
  render: ({ stagePage }, use) =>
    use(async (scene, { seconds = 1, sampleRate = RATE, engine = {}, input = null } = {}) => {
      const options = JSON.stringify({ seconds, sampleRate, engine, input });
      const call = `import("/tests/render/stage.js").then((stage) => stage.perform(${scene}, ${options}))`;
      const { channels, notes } = JSON.parse(await stagePage.evaluate(call));
      const [left, right] = channels.map((text) => {
        const bytes = Uint8Array.from(Buffer.from(text, "base64"));
        return new Signal(new Float32Array(bytes.buffer), sampleRate);
      });
      return { left, right, notes };
    }),
});

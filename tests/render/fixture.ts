import { startSite } from "../../scripts/lib/site.js";
import { test as base } from "../support/any-browser.js";
import { readReport } from "./signal.js";

export { expect } from "@playwright/test";

/** A block of 128 frames is then exactly 5 ms, so steps land on round times. */
export const RATE = 25_600;
/** The steepest step of a 10 ms fade from full level, with room for rounding. */
export const SMOOTH = 1.1 / (0.01 * RATE);

export const test = base.extend({
  inFirefox: ({ browserName }, use) => use(browserName === "firefox"),

  stageSite: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern.
    async ({}, use) => {
      const site = await startSite();
      await use(site);
      await site.close();
    },
    { scope: "worker" },
  ],

  /** `scene` runs in the page, so it can use only its argument: see `stage.ts`. */
  render: async ({ browserPage: page, browserName, stageSite }, use) => {
    // One page serves test after test, because loading it takes longer than most renders.
    if (page.url !== stageSite.url) await page.goto(stageSite.url);
    const stage = '(await import("/tests/render/stage.js"))';
    await use(async (scene, { seconds = 1, sampleRate = RATE, engine = {}, input = null } = {}) => {
      if (browserName === "chromium") await page.evaluate(`${stage}.loadHrtf(${sampleRate})`);
      const options = JSON.stringify({ seconds, sampleRate, engine, input });
      return readReport(await page.evaluate(`${stage}.perform(${scene}, ${options})`));
    });
    await page.throwPageErrors();
  },
});

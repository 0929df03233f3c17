import { toneWav } from "../../scripts/examples/tone.js";
import { readReport } from "../render/signal.js";
import { test as base } from "../support/any-browser.js";
import { setUpPage } from "../support/live.js";

export { expect } from "@playwright/test";

/** For tests on a real-time context, in every browser. */
export const test = base.extend({
  /**
   * Starts on the site, with `setUpPage`'s helpers. The site serves `/short.wav` (0.1 s) and
   * `/long.wav` (3 s).
   */
  page: async ({ site, page }, use) => {
    site.serve("/short.wav", toneWav(0.1));
    site.serve("/long.wav", toneWav(3));
    await page.goto(site.url);
    await page.evaluate(setUpPage);
    await use(page);
  },

  /** The page's real `start()` calls. */
  playbacks: async ({ page }, use) => use(await page.recordPlaybacks()),

  /**
   * Plays `scene` in the page (see `stage.ts`), and returns what the engine put out until the scene
   * returned. The signals are read by the context's time.
   */
  tape: ({ page }, use) =>
    use(async (scene, { sampleRate = 48_000, engine = {}, input = null } = {}) => {
      const options = JSON.stringify({ sampleRate, engine, input });
      const stage = '(await import("/tests/live/stage.js"))';
      const taped = await page.evaluate(`${stage}.perform(${scene}, ${options})`);
      return { ...readReport(taped), renderedAt: (time) => renderedAt(taped, time) };
    }),
});

/**
 * When a moment of the context's clock was rendered, in the page's milliseconds. Blocks are rendered
 * in bursts, so it is the mean over those within 0.15 s.
 */
function renderedAt({ firstFrame, blockTimes, sampleRate }, time) {
  const offsets = blockTimes.flatMap((pageTime, block) => {
    const blockTime = (firstFrame + (block + 0.5) * 128) / sampleRate;
    return Math.abs(blockTime - time) < 0.15 ? [pageTime - 1000 * blockTime] : [];
  });
  return 1000 * time + offsets.reduce((sum, offset) => sum + offset) / offsets.length;
}

import { recordPlaybacks } from "heelstrike/playwright";
import { toneWav } from "../../scripts/examples/tone.js";
import { test as base } from "./fixtures.js";

export { expect } from "./fixtures.js";

/** Runs in the page. It leaves the package and a few helpers on `window`. */
export async function setUpPage() {
  const h = await import("heelstrike");
  const sound = (url, sampleOptions, eventOptions) =>
    h.EventDescription.from(`${url}`, h.SampleAudioClip.from(url, sampleOptions), eventOptions);
  const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
  const until = async (condition) => {
    while (!condition()) await sleep(0.01);
  };
  const running = async (options) => {
    const audio = new h.AudioEngine(options);
    await until(() => audio.context.currentTime > 0);
    return audio;
  };
  Object.assign(window, { h, sound, sleep, until, running });
}

/** For tests on a real-time context. The site serves `/short.wav` (0.1 s) and `/long.wav` (3 s). */
export const test = base.extend({
  playbacks: [
    async ({ page, site }, use) => {
      site.serve("/short.wav", toneWav(0.1));
      site.serve("/long.wav", toneWav(3));
      const playbacks = await recordPlaybacks(page);
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(site.url);
      await page.evaluate(setUpPage);
      await use(playbacks);
      if (errors.length > 0) throw errors[0];
    },
    { auto: true },
  ],
});

import { recordPlaybacks } from "heelstrike/playwright";
import { expect, test } from "../support/fixtures.js";

test("records real starts on a page that knows nothing of heelstrike", async ({ page, site }) => {
  const playbacks = await recordPlaybacks(page);
  await page.goto(site.url);
  await page.evaluate(() => {
    const context = new OfflineAudioContext(1, 8000, 8000);
    const [short, long] = [2000, 8000].map((frames) => context.createBuffer(1, frames, 8000));
    const source = (options) => new AudioBufferSourceNode(context, options);
    source({ buffer: short }).start();
    source({ buffer: long, playbackRate: 2, detune: 1200 }).start(0.5, 0.25);
    const [withdrawn, trimmed] = [source({ buffer: short }), source({ buffer: long, loop: true })];
    withdrawn.start(0.5);
    withdrawn.stop();
    trimmed.start(0.5);
    trimmed.stop(0.75);
  });
  expect(await playbacks.read()).toMatchObject([
    { when: 0, calledAt: 0, buffer: 0, offset: 0, duration: 0.25, rate: 1, cancelled: false },
    { when: 0.5, buffer: 1, offset: 0.25, duration: 0.75, rate: 4, cancelled: false },
    { when: 0.5, buffer: 0, cancelled: true },
    { when: 0.5, buffer: 1, duration: Infinity, cancelled: false },
  ]);
  await playbacks.reset();
  expect(await playbacks.read()).toEqual([]);
});

test("a start in the past begins now, and a stop after it cancels nothing", async ({
  page,
  site,
}) => {
  const playbacks = await recordPlaybacks(page);
  await page.goto(site.url);
  await page.evaluate(async () => {
    const context = new OfflineAudioContext(1, 1024, 8192);
    const source = new AudioBufferSourceNode(context, {
      buffer: context.createBuffer(1, 8192, 8192),
    });
    const at = (frame, act) =>
      context
        .suspend(frame / 8192)
        .then(act)
        .then(() => context.resume());
    at(256, () => source.start(0.001));
    at(512, () => source.stop());
    await context.startRendering();
  });
  expect(await playbacks.read()).toMatchObject([{ when: 256 / 8192, cancelled: false }]);
});

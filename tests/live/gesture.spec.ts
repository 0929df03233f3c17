import { expect, test } from "./fixture.js";

test.use({ autoplay: false });

test("a loop waits for the first click, and then plays", async ({ page, playbacks }) => {
  const before = await page.evaluate(async () => {
    window.audio = new h.AudioEngine();
    const bed = sound("long.wav", { loop: true });
    await audio.preload(bed);
    window.loop = audio.playEvent(bed);
    return [await audio.playEvent(sound("long.wav")).ended, loop.state, audio.context.state];
  });
  expect(before).toEqual(["locked", "waiting", "suspended"]);
  await page.click();
  await page.evaluate(() => until(() => audio.bus("master").level() > 0.1));
  expect(await playbacks.read()).toMatchObject([{ duration: Infinity, cancelled: false }]);
});

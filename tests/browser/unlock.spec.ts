import { chromium } from "@playwright/test";
import { toneWav } from "../../scripts/examples/tone.js";
import { findChromium } from "../../scripts/lib/browsers.js";
import { test as base, expect } from "../support/fixtures.js";
import { setUpPage } from "../support/live.js";

// Playwright's `evaluate` counts as a gesture, so the page is driven through the raw protocol.
const test = base.extend({
  locked: async ({ site }, use) => {
    site.serve("/tone.wav", toneWav(0.2));
    const args = ["--autoplay-policy=document-user-activation-required"];
    const browser = await chromium.launch({ executablePath: findChromium(), args });
    const page = await browser.newPage();
    await page.goto(site.url);
    const session = await page.context().newCDPSession(page);
    const run = async (body) => {
      const call = { expression: `(${body})()`, awaitPromise: true, returnByValue: true };
      const { result, exceptionDetails } = await session.send("Runtime.evaluate", call);
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    };
    await run(setUpPage);
    await run(async () => {
      window.starts = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...args) {
        starts.push(this.loop ? "loop" : "one-shot");
        start.apply(this, args);
      };
      window.audio = new h.AudioEngine();
      [window.shot, window.bed] = [sound("tone.wav"), sound("tone.wav", { loop: true })];
      await audio.preload([shot, bed]);
    });
    await use({ run, click: () => page.mouse.click(5, 5) });
    await browser.close();
  },
});

test("while locked one-shots are dropped and loops wait, so a gesture starts only the loops", async ({
  locked,
}) => {
  const before = await locked.run(async () => {
    window.loop = audio.playEvent(bed);
    const reason = await audio.playEvent(shot).ended;
    for (let count = 0; count < 20; count++) audio.playEvent(shot);
    return [audio.context.state, reason, loop.state, audio.stats().dropped.locked, starts];
  });
  expect(before).toEqual(["suspended", "locked", "waiting", 21, []]);
  await locked.click();
  await locked.run(() => until(() => audio.bus("master").level() > 0.1));
  expect(await locked.run(() => [loop.state, starts])).toEqual(["playing", ["loop"]]);
});

test("the sound of the unlocking click is heard, and those just before it are not", async ({
  locked,
}) => {
  await locked.run(() => {
    audio.dispose();
    window.audio = new h.AudioEngine();
    window.early = audio.playEvent(shot, { maxLate: Infinity });
    addEventListener("click", () => {
      window.reply = audio.playEvent(shot, { maxLate: Infinity });
    });
  });
  await locked.click();
  const reasons = await locked.run(() => Promise.all([early.ended, reply.ended]));
  expect(reasons).toEqual(["locked", "finished"]);
});

test("after an interruption it locks and unlocks again", async ({ locked }) => {
  await locked.click();
  const during = await locked.run(async () => {
    await until(() => audio.context.currentTime > 0);
    await audio.context.suspend();
    await sleep(0.05);
    return audio.playEvent(shot).ended;
  });
  await locked.click();
  const after = await locked.run(async () => {
    await until(() => audio.context.state === "running");
    return audio.playEvent(shot).ended;
  });
  expect([during, after]).toEqual(["locked", "finished"]);
});

test("a gesture never undoes pause()", async ({ locked }) => {
  await locked.run(() => {
    audio.pause();
    window.loop = audio.playEvent(bed);
  });
  await locked.click();
  const paused = await locked.run(async () => {
    await until(() => audio.context.currentTime > 0.1);
    return [loop.state, starts];
  });
  expect(paused).toEqual(["paused", []]);
  await locked.run(() => audio.resume());
  await locked.run(() => until(() => audio.bus("master").level() > 0.1));
});

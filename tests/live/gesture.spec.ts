import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toneWav } from "../../scripts/examples/tone.js";
import { expect, test } from "./fixture.js";

test.use({ autoplay: false });

test.beforeEach(({ site, scratch }) => {
  writeFileSync(join(scratch, "long.wav"), toneWav(3));
  site.mount("/ranges/", scratch);
});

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

/** WebKit treats the five seconds after a click as part of it. */
const outlastGesture = () => until(() => !navigator.userActivation.isActive);

test("streams that begin long after the last click are heard, one after another", async ({
  page,
}) => {
  await page.evaluate(() => {
    window.audio = new h.AudioEngine();
    audio.update();
  });
  await page.click();
  await page.evaluate(outlastGesture);
  const states = await page.evaluate(async () => {
    const states = [];
    // More than there are elements in reserve.
    for (let count = 0; count < 6; count++) {
      const song = audio.playEvent(sound("ranges/long.wav", { stream: true, loop: true }));
      await until(() => audio.bus("master").level() > 0.1);
      states.push(song.state);
      song.stop();
      await until(() => audio.bus("master").level() === 0);
    }
    return states;
  });
  expect(states).toEqual(Array(6).fill("playing"));
});

test("a stream that the browser refuses says so, and starts at the next click", async ({
  page,
  browserName,
}) => {
  test.skip(browserName !== "webkit", "Only WebKit asks a gesture of each element");
  await page.evaluate(() => {
    window.warnings = [];
    console.warn = (message) => warnings.push(message);
    window.audio = new h.AudioEngine();
    audio.update();
  });
  await page.click();
  await page.evaluate(outlastGesture);
  const before = await page.evaluate(async () => {
    const bed = sound("ranges/long.wav", { stream: true, loop: true });
    window.beds = Array.from({ length: 5 }, () => audio.playEvent(bed));
    await until(() => warnings.length > 0 && audio.bus("master").level() > 0.1);
    for (const bed of beds.slice(0, 4)) bed.stop();
    await until(() => audio.bus("master").level() === 0);
    return [beds[4].state, ...warnings];
  });
  expect(before).toEqual(["waiting", expect.stringMatching(/long.wav waits for the next click/)]);
  await page.click();
  await page.evaluate(() => until(() => audio.bus("master").level() > 0.1));
  expect(await page.evaluate(() => beds[4].state)).toBe("playing");
});

/** Leaves `context`, an engine on it, and a count of the calls that would wake it. */
async function shareContext(options) {
  window.resumes = 0;
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    resumes++;
    return resume.call(this);
  };
  window.context = new AudioContext();
  window.audio = new h.AudioEngine({ context, ...options });
  window.shot = sound("short.wav");
}

/** The game resumes the context in a click of its own, and plays a sound in the same breath. */
async function expectGameToResume(page) {
  await page.evaluate(() => {
    const onClick = () => {
      context.resume();
      window.reply = audio.playEvent(shot, { maxLate: Infinity });
    };
    addEventListener("click", onClick, { once: true });
  });
  await page.click();
  expect(await page.evaluate(() => reply.ended)).toBe("finished");
}

async function expectClickToChangeNothing(page) {
  await page.evaluate(async () => {
    await audio.preload(shot);
    resumes = 0;
  });
  await page.click();
  const after = await page.evaluate(async () => {
    return [await audio.playEvent(shot).ended, resumes, context.state];
  });
  expect(after).toEqual(["locked", 0, "suspended"]);
}

test("a click unlocks a game's context, but does not undo its suspend()", async ({ page }) => {
  await page.evaluate(shareContext, {});
  await page.evaluate(() => audio.preload(shot));
  await page.click();
  await page.evaluate(async () => {
    await until(() => context.currentTime > 0);
    await context.suspend();
  });
  await expectClickToChangeNothing(page);
  await expectGameToResume(page);
});

test("nor a suspend() from before the first sound", async ({ page }) => {
  await page.evaluate(shareContext, {});
  await page.evaluate(() => void context.suspend());
  await expectClickToChangeNothing(page);
  await expectGameToResume(page);
});

test("nor a suspend() from before the engine was made", async ({ page }) => {
  await page.evaluate(shareContext, {});
  await page.click();
  await page.evaluate(async () => {
    window.context = new AudioContext();
    await context.resume();
    await until(() => context.currentTime > 0);
    await context.suspend();
    window.audio = new h.AudioEngine({ context });
  });
  await expectClickToChangeNothing(page);
});

test("a click does undo a suspension that the game did not ask for", async ({ page }) => {
  await page.evaluate(shareContext, {});
  await page.evaluate(() => audio.preload(shot));
  await page.click();
  await page.evaluate(async () => {
    await until(() => context.currentTime > 0);
    // As the browser does it, past the context's own method.
    await AudioContext.prototype.suspend.call(context);
  });
  await page.click();
  const reason = await page.evaluate(async () => {
    await until(() => context.state === "running");
    return audio.playEvent(shot, { maxLate: Infinity }).ended;
  });
  expect(reason).toBe("finished");
});

test("a context that runs is played on, though its event has not come yet", async ({ page }) => {
  await page.click();
  const reason = await page.evaluate(async () => {
    const [context, shot] = [new AudioContext(), sound("short.wav")];
    context.addEventListener("statechange", (event) => event.stopImmediatePropagation());
    await context.resume();
    await until(() => context.currentTime > 0);
    await context.suspend();
    const audio = new h.AudioEngine({ context });
    await audio.preload(shot);
    await AudioContext.prototype.resume.call(context);
    return audio.playEvent(shot, { maxLate: Infinity }).ended;
  });
  expect(reason).toBe("finished");
});

test("with autoUnlock off, only the game resumes the context", async ({ page }) => {
  await page.evaluate(shareContext, { autoUnlock: false });
  await expectClickToChangeNothing(page);
  await expectGameToResume(page);
});

test("session sets the page's audio session, which is otherwise left alone", async ({ page }) => {
  const result = await page.evaluate(() => {
    const types = [];
    // Only Safari has one.
    Object.defineProperty(navigator, "audioSession", { value: { type: "ambient" } });
    for (const options of [{}, { session: "playback" }, { session: "loud" }, { autoUnlock: 0 }]) {
      try {
        new h.AudioEngine(options).update();
        types.push(navigator.audioSession.type);
      } catch ({ message }) {
        types.push(message);
      }
    }
    return types;
  });
  expect(result).toEqual([
    "ambient",
    "playback",
    expect.stringMatching(/session must be one of auto, playback/),
    expect.stringMatching(/autoUnlock must be true or false/),
  ]);
});

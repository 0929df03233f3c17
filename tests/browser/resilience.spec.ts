import { build } from "esbuild";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/live.js";

test("a sequence and its loop keep time with no frames and no timers, as in a hidden tab", async ({
  page,
  playbacks,
}) => {
  await page.evaluate(async () => {
    const audio = await running();
    const sample = h.SampleAudioClip.from;
    const parts = [
      sample("short.wav"),
      h.SilenceAudioClip.from(0.2),
      sample("short.wav", { loop: true }),
    ];
    const event = h.EventDescription.from("intro", h.SequenceContainerAudioClip.from(parts));
    await audio.preload(event);
    audio.bus("master").level();
    const wait = setTimeout.bind(window);
    window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
    const start = audio.context.currentTime;
    audio.playEvent(event);
    while (audio.context.currentTime < start + 0.6 || audio.bus("master").level() < 0.3) {
      await new Promise((wake) => wait(wake, 20));
    }
  });
  const [intro, loop] = await playbacks.read();
  expect(loop.when - intro.when).toBeCloseTo(0.3, 1);
  expect(loop.calledAt).toBeLessThan(intro.when + 0.1);
});

test("instances end, and virtual voices return, in a game that never calls update", async ({
  page,
}) => {
  const reason = await page.evaluate(async () => {
    const audio = await running({ maxVoices: 1 });
    const [bed, shot] = [
      sound("long.wav", { loop: true }),
      sound("short.wav", {}, { priority: 1 }),
    ];
    await audio.preload([bed, shot]);
    const instance = audio.playEvent(bed);
    const reason = await audio.playEvent(shot).ended;
    await until(() => instance.state === "playing");
    return reason;
  });
  expect(reason).toBe("finished");
});

test("at allows for latency and pre-roll", async ({ page, playbacks }) => {
  await page.evaluate(async () => {
    const audio = await running();
    const events = [sound("short.wav"), sound("short.wav", { attack: 0.05, pitch: 1200 })];
    await audio.preload(events);
    await until(() => audio.context.getOutputTimestamp().contextTime > 0.2);
    const at = performance.now() + 1000;
    window.stamp = { ...audio.context.getOutputTimestamp(), at };
    for (const event of events) audio.playEvent(event, { at });
  });
  const [plain, early] = await playbacks.read();
  const { contextTime, performanceTime, at } = await page.evaluate(() => stamp);
  expect(plain.when - early.when).toBeCloseTo(0.025, 2);
  expect(Math.abs(plain.when - contextTime - (at - performanceTime) / 1000)).toBeLessThan(0.015);
});

test("it shares three's context and destination, and leaves them running", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const listener = new (await import("three")).AudioListener();
    const { context } = listener;
    const audio = await running({ context, destination: listener.getInput() });
    const meter = context.createAnalyser();
    listener.getInput().connect(meter);
    const samples = new Float32Array(512);
    const peak = () => {
      meter.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
    audio.playEvent(sound("long.wav", { loop: true }));
    await until(() => peak() > 0.4);
    audio.dispose();
    await until(() => peak() === 0);
    await sleep(0.2);
    return [audio.context === context, context.state];
  });
  expect(result).toEqual([true, "running"]);
});

test("callbacks may throw, or call back into the engine", async ({ page, playbacks }) => {
  const reason = await page.evaluate(async () => {
    const audio = await running();
    const event = sound("short.wav", {}, { maxInstances: 1 });
    await audio.preload(event, {
      onProgress() {
        audio.stats();
        throw new Error("a game's own bug");
      },
    });
    const again = audio.playEvent(event).ended.then(() => audio.playEvent(event).ended);
    audio.playEvent(event);
    return again;
  });
  expect(reason).toBe("finished");
  // The first two give way in the task that played them, so they never get a source.
  expect(await playbacks.read()).toHaveLength(1);
});

test("under StrictMode and hot reload, one loop sounds and old contexts close", async ({
  page,
}) => {
  const contents = `
    import { createElement, StrictMode, useEffect, useMemo } from "react";
    import { createRoot } from "react-dom/client";
    function Game({ version }) {
      useMemo(() => new h.AudioEngine(), []);
      useEffect(() => {
        const audio = new h.AudioEngine();
        engines.push(audio);
        const emitter = audio.createEmitter({ event: sound("long.wav", { loop: true }), autoplay: true });
        audio.preload(sound("short.wav")).then(() => emitter.play(sound("short.wav")));
        return () => [audio.dispose(), emitter.dispose()];
      }, [version]);
    }
    const root = createRoot(document.createElement("div"));
    window.engines = [];
    window.show = (version) => root.render(createElement(StrictMode, null, createElement(Game, { version })));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  const voices = await page.evaluate(async () => {
    for (const version of [1, 2]) {
      show(version);
      await until(
        () => engines.length === version + 1 && engines.at(-1).bus("master").level() > 0.1,
      );
    }
    await until(
      () => engines.map((audio) => audio.context.state).join() === "closed,closed,running",
    );
    await until(() => engines[2].stats().realVoices === 1);
    return engines.map((audio) => audio.stats().realVoices);
  });
  expect(voices).toEqual([0, 0, 1]);
});

test("nothing is written for what has not moved, or while the context is suspended", async ({
  page,
}) => {
  const writes = await page.evaluate(async () => {
    const audio = await running();
    const event = sound("long.wav", { loop: true }, { is3D: true });
    await audio.preload(event);
    const emitter = audio.createEmitter({ event, autoplay: true, position: { x: 3, y: 0, z: 1 } });
    await sleep(0.1);
    let count = 0;
    for (const name of ["setValueAtTime", "setTargetAtTime", "linearRampToValueAtTime"]) {
      const write = AudioParam.prototype[name];
      AudioParam.prototype[name] = function (...args) {
        count++;
        return write.apply(this, args);
      };
    }
    const frames = (xAt) => {
      count = 0;
      for (let frame = 0; frame < 50; frame++) {
        emitter.setPosition(xAt(frame), 0, 1);
        audio.update();
      }
      return count;
    };
    const [still, moving] = [frames(() => 3), frames((frame) => frame)];
    await audio.context.suspend();
    await sleep(0.05);
    return [still, moving > 0, frames((frame) => -frame)];
  });
  expect(writes).toEqual([0, true, 0]);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toneWav } from "../../scripts/examples/tone.js";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "./fixture.js";

test("fire keeps its interval through stalls, and its cues come as they are heard", async ({
  tape,
}) => {
  const { left, notes } = await tape(
    async ({
      audio,
      context,
      event,
      sample,
      busy,
      reach,
      notes,
      RepeatContainerAudioClip: Repeat,
    }) => {
      const shot = sample("click", { cues: [{ time: 0, name: "shot" }] });
      notes.lateness = [];
      const onCue = ({ time }) => notes.lateness.push(performance.now() - time);
      const gun = audio.playEvent(event(Repeat.from(shot, { interval: 0.125, count: 30 })), {
        onCue,
        when: context.currentTime + 0.3,
      });
      await reach(context.currentTime + 0.5);
      busy(0.4);
      await gun.ended;
      await until(() => notes.lateness.length >= 30);
    },
  );
  const shots = left.onsets();
  expect(shots).toHaveLength(30);
  for (const [number, time] of shots.entries()) expect(time - shots[0]).toBeCloseTo(number / 8, 4);
  expect(notes.lateness).toHaveLength(30);
  expect(Math.min(...notes.lateness)).toBeGreaterThanOrEqual(0);
});

test("a pan, a parameter and a seek in a play's task hold from its first sample", async ({
  tape,
}) => {
  const { left, right } = await tape(
    async ({ audio, context, loop, busy, reach, AnimationCurve }) => {
      const curve = AnimationCurve.linear(0, 1, 1, 0.1);
      const instance = audio.playEvent(loop("ramp", { bindings: [{ parameter: "p", curve }] }));
      busy(0.03);
      instance.pan = 1;
      instance.setParameter("p", 1);
      instance.seek(0.5);
      await reach(context.currentTime + 0.3);
    },
  );
  expect(left.peak()).toBeLessThan(1e-6);
  expect(right.at(right.onsets()[0] + 0.1)).toBeCloseTo(0.06 * Math.SQRT2, 2);
});

test("a stream tells its time and its length, seeks, pauses and gives its cues", async ({
  tape,
}) => {
  const { notes } = await tape(async ({ audio, event, sample, notes }) => {
    const cues = [0.1, 1.5, 2.7].map((time) => ({ time, name: `${time}` }));
    notes.cues = [];
    const onCue = ({ name }) => notes.cues.push(name);
    const speech = audio.playEvent(event(sample("/long.wav", { stream: true, cues })), { onCue });
    notes.before = `${speech.duration}`;
    await until(() => notes.cues.length > 0);
    speech.pause();
    speech.seek(2.5);
    await sleep(0.3);
    notes.held = [speech.state, speech.time, speech.duration];
    speech.resume();
    notes.ended = await speech.ended;
    await until(() => notes.cues.includes("2.7"));
  });
  expect(notes).toEqual({
    before: "NaN",
    held: ["paused", expect.closeTo(2.5, 1), expect.closeTo(3, 1)],
    cues: ["0.1", "2.7"],
    ended: "finished",
  });
});

test("`resolveUrl` and `fetch` carry a pool, a reverb and a stream", async ({ page, site }) => {
  const tone = toneWav(0.2);
  const manifest = readFileSync(join(root, "tests/fixtures/v1/slices.json"));
  for (const [path, body] of [
    ["/tone.1f3.wav", tone],
    ["/pool.9c2.json", manifest],
  ]) {
    site.serve(path, ({ headers }, response) =>
      response.writeHead(headers["x-token"] === "yes" ? 200 : 401).end(headers["x-token"] && body),
    );
  }
  const result = await page.evaluate(async () => {
    const { AudioEngine, BusDefinition, ReverbEffect } = await import("heelstrike");
    const asked = [];
    const audio = new AudioEngine({
      resolveUrl: (url) =>
        asked.push(url) && (url.endsWith("json") ? "/pool.9c2.json" : "/tone.1f3.wav"),
      fetch: (url, init) => fetch(url, { ...init, headers: { "x-token": "yes" } }),
    });
    const effects = [ReverbEffect.from({ url: "hall.wav", mix: 0.5 })];
    audio.setBuses([BusDefinition.from("effects", { effects })]);
    const pool = await audio.loadPool("steps/manifest.json");
    await until(() => audio.context.state === "running");
    const plays = [pool, sound("theme.wav", { stream: true })].map((each) =>
      audio.playEvent(each, { maxLate: 9 }),
    );
    const ended = await Promise.all(plays.map(({ ended }) => ended));
    audio.dispose();
    return { ended, asked: [...new Set(asked.map((url) => url.replace(/\/.*wav/, "/*")))].sort() };
  });
  expect(result).toEqual({
    ended: ["finished", "finished"],
    asked: ["hall.wav", "steps/*", "steps/manifest.json", "theme.wav"],
  });
});

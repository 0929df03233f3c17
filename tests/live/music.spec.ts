import { expect, test } from "./fixture.js";

test("a score keeps time for a minute with no frames and one timer a second", async ({ tape }) => {
  test.slow();
  const { left, notes } = await tape(
    async ({ audio, context, asset, sample, reach, notes, Score }) => {
      // As in a hidden tab.
      const { setInterval } = globalThis;
      globalThis.setInterval = (tick, milliseconds) =>
        setInterval(tick, Math.max(milliseconds, 1000));
      asset("low", 0.05, () => 0.25);
      asset("high", 0.05, () => 0.5);
      const sections = {
        a: { clip: sample("low"), bars: 1 },
        b: { clip: sample("high"), bars: 1 },
      };
      notes.start = context.currentTime + 1;
      const score = Score.from("s", { bpm: 137, beatsPerBar: 2, sections });
      const music = audio.playScore(score, { when: notes.start });
      await reach(notes.start + 30.1);
      notes.change = music.goTo("b");
      await reach(notes.start + 60.2);
      globalThis.setInterval = setInterval;
    },
    { sampleRate: 16_000 },
  );
  const bar = 120 / 137;
  const onsets = left.onsets().slice(0, 69);
  const errors = onsets.map((time, lap) => Math.abs(time - notes.start - lap * bar) * 16_000);
  expect(errors).toHaveLength(69);
  expect(Math.max(...errors)).toBeLessThan(1.5);
  expect(
    left.levels(
      onsets.map((time) => time + 0.025),
      2,
    ),
  ).toEqual(onsets.map((time) => (time < notes.change - 0.01 ? 0.25 : 0.5)));
});

test("each beat is told once it is heard, with the time at which it was", async ({ tape }) => {
  const { notes, renderedAt } = await tape(
    async ({ audio, context, sample, reach, notes, Score }) => {
      const sections = {
        intro: { clip: sample("click"), bars: 1, next: "main" },
        main: { clip: sample("click"), bars: 1, beatsPerBar: 3 },
      };
      const [when, told] = [context.currentTime + 1.5, []];
      const note = (kind) => (beat) => told.push({ ...beat, kind, toldAt: performance.now() });
      const score = Score.from("s", { bpm: 150, beatsPerBar: 2, sections });
      audio.playScore(score, { when, onBeat: note("beat"), onSection: note("section") });
      const frames = setInterval(() => audio.update(), 16);
      await until(() => told.length >= 8);
      await reach(context.currentTime);
      clearInterval(frames);
      const latency = (context.outputLatency ?? 0) + context.baseLatency / 2;
      Object.assign(notes, { when, latency, told: told.slice(0, 8) });
    },
  );
  expect(notes.told.map(({ kind, section, beat }) => `${kind} ${section} ${beat}`)).toEqual([
    "section intro 0",
    "beat intro 0",
    "beat intro 1",
    "section main 0",
    "beat main 0",
    "beat main 1",
    "beat main 2",
    "beat main 0",
  ]);
  const beats = notes.told.filter(({ kind }) => kind === "beat");
  const errors = beats.map(({ time }, index) =>
    Math.abs(time - renderedAt(notes.when + 0.4 * index) - 1000 * notes.latency),
  );
  // The median, since a busy machine's clocks jump now and then.
  expect(errors.sort((a, b) => a - b)[2]).toBeLessThan(20);
  for (const { time, toldAt } of beats) expect(toldAt).toBeGreaterThan(time - 5);
});

test("a score waits for a suspended context, and goes on with its grid whole", async ({ tape }) => {
  const { left, notes } = await tape(
    async ({ audio, context, asset, sample, reach, notes, Score }) => {
      asset("blip", 0.05, () => 1);
      const sections = { a: { clip: sample("blip"), bars: 1 } };
      notes.start = context.currentTime + 0.5;
      audio.playScore(Score.from("s", { bpm: 600, sections }), { when: notes.start });
      await reach(notes.start + 0.9);
      await context.suspend();
      await sleep(1.3);
      await context.resume();
      await reach(notes.start + 4.2);
    },
  );
  const laps = left.onsets().map((time) => Number(((time - notes.start) / 0.4).toFixed(3)) + 0);
  expect(laps.slice(0, 11)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

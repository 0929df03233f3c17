import { expect, RATE, SMOOTH, test } from "./fixture.js";

test("a sample starts on the frame asked for, inside a block too", async ({ render }) => {
  const { left, right } = await render(({ audio, event }) => {
    for (const when of [0, 0.25, 12_837 / 25_600]) audio.playEvent(event("click"), { when });
  });
  expect(left.impulses()).toEqual([0, 0.25, 12_837 / RATE]);
  expect([left.peak(), right.peak()]).toEqual([1, 1]);
});

test("gain and pitch add up down the tree, and with the play's own", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const leaf = sample("tone", { gain: -2, pitch: 200 });
    const inner = clips.RandomContainerAudioClip.from([leaf], { gain: -3, pitch: 300 });
    const outer = clips.SequenceContainerAudioClip.from([inner], { gain: -4, pitch: 400 });
    audio.playEvent(event(outer), { gain: -11, pitch: 300 });
  });
  expect(left.frequency(0.1, 0.4)).toBeCloseTo(800, 0);
  expect(left.rms(0.1, 0.4)).toBeCloseTo(0.1 * Math.SQRT1_2, 3);
  expect(left.peak(0.51)).toBe(0);
});

test("randomised gain and pitch sound exactly as resolveEvent says", async ({ render }) => {
  const { left, notes } = await render(({ audio, event, sample, resolveEvent, notes }) => {
    const varied = event(sample("tone", { end: 0.2, gainRandom: 6, pitchRandom: 300 }));
    notes.voices = [0, 1, 2, 3].map((seed) => {
      audio.playEvent(varied, { seed, when: seed / 4 });
      return resolveEvent(varied, { seed }).voices[0];
    });
  });
  expect(new Set(notes.voices.map((voice) => voice.pitch)).size).toBe(4);
  for (const [index, { gain, pitch }] of notes.voices.entries()) {
    const [from, to] = [index / 4 + 0.02, index / 4 + 0.15];
    expect(left.frequency(from, to)).toBeCloseTo(400 * 2 ** (pitch / 1200), 0);
    expect(left.decibels(from, to) + 3.01).toBeCloseTo(gain, 1);
  }
});

test("a region plays only its part of a shared file", async ({ render }) => {
  const { left } = await render(({ audio, event, sample }) => {
    audio.playEvent(event(sample("ramp", { start: 0.5, end: 0.75 })));
  });
  expect(left.levels([0, 0.2, 0.25, 0.4])).toEqual([0.5, 0.7, 0, 0]);
});

test("a loop plays up to its region, then goes round it", async ({ render }) => {
  const { left } = await render(
    ({ audio, event, sample }) => {
      audio.playEvent(event(sample("ramp", { loop: true, loopStart: 0.25, loopEnd: 0.5 })));
    },
    { seconds: 2 },
  );
  expect(left.levels([0.1, 0.45, 0.5, 0.6, 1.85])).toEqual([0.1, 0.45, 0.25, 0.35, 0.35]);
});

test("a region that overshoots its file stops at the file's end", async ({ render }) => {
  const { left, notes } = await render(({ audio, event, sample, notes }) => {
    notes.empty = audio.playEvent(event(sample("ramp", { start: 7, loop: true }))).ended;
    audio.playEvent(event(sample("ramp", { start: 0.75, end: 9, loop: true })));
  });
  expect(left.levels([0.1, 0.35])).toEqual([0.85, 0.85]);
  expect(notes.empty).toBe("missing");
});

test("silence spaces a sequence, whatever the pitch", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const step = sample("one", { end: 0.2 });
    const steps = [step, clips.SilenceAudioClip.from(0.5), step];
    audio.playEvent(event(clips.SequenceContainerAudioClip.from(steps, { pitch: 1200 })));
  });
  expect(left.levels([0.05, 0.11, 0.59, 0.61, 0.69, 0.71], 2)).toEqual([1, 0, 0, 1, 1, 0]);
});

for (const pitch of [0, 1200, 317, -701]) {
  test(`a sequence is gapless at ${pitch} cents`, async ({ render, inFirefox }) => {
    const { left } = await render(
      ({ audio, asset, event, sample, input, ...clips }) => {
        asset("short", 1777 / 25_600, () => 1);
        const parts = [sample("short"), sample("one", { start: 0.1, end: 0.1713 })];
        const sequence = clips.SequenceContainerAudioClip.from(Array(5).fill(parts).flat());
        audio.playEvent(event(sequence), { pitch: input, when: 0.01234 });
      },
      { input: pitch, seconds: 1.2 },
    );
    const end = 0.01234 + (5 * (1777 / RATE + 0.0713)) / 2 ** (pitch / 1200);
    const inside = [...left.between(0.013, end - 0.001)];
    // A missing sample would read 0, and a doubled one 2.
    const worst = Math.max(...inside.map((sample) => Math.abs(sample - 1)));
    expect(worst).toBeLessThan(inFirefox && pitch !== 0 ? 0.5 : 1e-4);
    expect(left.peak(end + 0.005)).toBe(0);
  });
}

test("a sequence never gets past a looping child", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const intro = sample("one", { end: 0.2 });
    const body = sample("ramp", { end: 0.25, loop: true });
    audio.playEvent(event(clips.SequenceContainerAudioClip.from([intro, body, sample("one")])));
  });
  expect(left.levels([0.1, 0.3, 0.55, 0.8])).toEqual([1, 0.1, 0.1, 0.1]);
});

test("a sequence waits for the longest layer of a blend", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const layers = [sample("hush", { end: 0.2 }), clips.SilenceAudioClip.from(0.4)];
    const steps = [clips.BlendContainerAudioClip.from(layers), sample("click")];
    audio.playEvent(event(clips.SequenceContainerAudioClip.from(steps)));
  });
  expect(left.impulses()).toEqual([0.4]);
});

test("each emitter avoids its own last pick, and weights count", async ({ render }) => {
  const { left } = await render(
    ({ audio, event, sample, RandomContainerAudioClip }) => {
      const variants = [0, -20, -40, 20].map((gain) => sample("click", { gain }));
      const options = { avoidRepeatingLast: 1, weights: [8, 1, 1, 0] };
      const steps = event(RandomContainerAudioClip.from(variants, options));
      const walkers = [audio.createEmitter(), audio.createEmitter()];
      for (let step = 0; step < 400; step++) walkers[step % 2].play(steps, { when: step / 100 });
    },
    { seconds: 4 },
  );
  for (const walker of [0, 1]) {
    const picks = left.levels(Array.from({ length: 200 }, (_, step) => (2 * step + walker) / 100));
    expect(new Set(picks)).toEqual(new Set([1, 0.1, 0.01]));
    expect(picks.filter((pick, step) => pick === picks[step - 1])).toEqual([]);
    expect(picks.filter((pick) => pick === 1).length).toBeGreaterThan(85);
  }
});

test("a switch reads the emitter's parameter before the global one, at the trigger", async ({
  render,
}) => {
  const { left } = await render(({ audio, event, sample, SwitchContainerAudioClip }) => {
    const surfaces = [0, -20, -40].map((gain) => sample("one", { gain, end: 0.1 }));
    const step = event(SwitchContainerAudioClip.from(surfaces, { parameter: "surface" }));
    const onWood = audio.createEmitter({ event: step });
    onWood.setParameter("surface", 2);
    audio.defineParameter("surface", 0);
    audio.playEvent(step);
    audio.setParameter("surface", 1);
    audio.playEvent(step, { when: 0.2 });
    onWood.play(step, { when: 0.4 });
    onWood.setParameter("surface", null);
    onWood.play(step, { when: 0.6 });
    audio.setParameter("surface", 99);
    audio.playEvent(step, { when: 0.8 });
  });
  expect(left.levels([0.05, 0.25, 0.45, 0.65, 0.85])).toEqual([1, 0.1, 0.01, 0.1, 0.01]);
});

for (const live of [false, true]) {
  test(`a ${live ? "live" : "sampled"} blend, when its parameter moves`, async ({ render }) => {
    const { left } = await render(
      ({ audio, at, event, sample, AnimationCurve, BlendContainerAudioClip, input }) => {
        const layers = [0, -20, -40].map((gain) => sample("one", { gain, loop: true }));
        const curves = [AnimationCurve.linear(0, 1, 1, 0), AnimationCurve.linear(0.5, 0, 1, 1)];
        const blend = BlendContainerAudioClip.from(layers, {
          parameter: "speed",
          curves,
          live: input,
        });
        audio.setParameter("speed", 0.25);
        audio.playEvent(event(blend));
        at(0.3, () => audio.setParameter("speed", 1));
      },
      { input: live },
    );
    expect(left.levels([0, 0.29, 0.9])).toEqual([0.76, 0.76, live ? 0.11 : 0.76]);
    expect(left.largestStep()).toBeLessThan(SMOOTH);
  });
}

test("a live blend follows its emitter's own parameter", async ({ render }) => {
  const { left } = await render(({ audio, at, event, sample, ...h }) => {
    const curves = [h.AnimationCurve.linear(0, 0, 1, 1)];
    const options = { parameter: "speed", curves, live: true };
    const motor = event(h.BlendContainerAudioClip.from([sample("one", { loop: true })], options));
    const car = audio.createEmitter({ event: motor, autoplay: true });
    at(0.2, () => car.setParameter("speed", 0.5));
    at(0.5, () => audio.setParameter("speed", 1));
  });
  expect(left.levels([0.1, 0.45, 0.9])).toEqual([0, 0.5, 0.5]);
});

test("this browser makes the pinned picks", async ({ render }) => {
  const { notes } = await render(({ event, sample, resolveEvent, notes, ...h }) => {
    const variants = [..."abcde"].map((url) => sample(url, { pitchRandom: 100 }));
    const options = { weights: [3, 1, 1, 2, 1], avoidRepeatingLast: 2 };
    const steps = event(h.RandomContainerAudioClip.from(variants, options));
    let history = {};
    notes.picks = [0, 1, 2, 3, -1, 2 ** 53 - 1, 31, 32].map((seed) => {
      const resolved = resolveEvent(steps, { seed, history });
      history = resolved.history;
      return [resolved.voices[0].url, resolved.voices[0].pitch];
    });
    notes.history = history;
  });
  const pinned = await import("./picks.json", { with: { type: "json" } });
  expect(notes).toEqual(pinned.default);
});

import { expect, SMOOTH, test } from "./fixture.js";

test("a stop fades, quickly by default and slowly when asked", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    const quick = audio.playEvent(loop("one"));
    at(0.1, () => quick.stop());
    const slow = audio.playEvent(loop("one"), { when: 0.2 });
    at(0.4, () => slow.stop({ fade: 0.4 }));
    at(0.6, () => Object.assign(notes, { midway: slow.state }));
    notes.reasons = Promise.all([quick.ended, slow.ended]);
  });
  expect(left.levels([0.1, 0.105, 0.11, 0.4, 0.6, 0.8])).toEqual([1, 0.5, 0, 1, 0.5, 0]);
  expect(left.largestStep(0, 0.19)).toBeLessThan(SMOOTH);
  expect(notes).toEqual({ midway: "playing", reasons: ["stopped", "stopped"] });
});

test("a second stop cuts a long fade short without a jump", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const instance = audio.playEvent(loop("one"));
    instance.stop({ when: 0.1, fade: 0.8 });
    at(0.5, () => instance.stop());
  });
  expect(left.levels([0.3, 0.5, 0.51])).toEqual([0.75, 0.5, 0]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

test("what is stopped before it begins never sounds", async ({ render }) => {
  const { left } = await render(({ audio, at, event }) => {
    const instance = audio.playEvent(event("one"), { when: 0.5 });
    at(0.2, () => instance.stop({ fade: 2 }));
  });
  expect(left.peak()).toBe(0);
});

test("volume glides, and combines with the gain and the emitter's volume", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ volume: 0.5 });
    const instance = emitter.play(loop("one"), { gain: 20 * Math.log10(0.8) });
    instance.volume = 0.5;
    at(0.2, () => Object.assign(instance, { volume: 1 }));
    at(0.4, () => Object.assign(emitter, { volume: 1 }));
  });
  expect(left.levels([0, 0.3, 0.5])).toEqual([0.2, 0.4, 0.8]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

test("pitch is live, and the rest of a sequence stays gapless", async ({ render, inFirefox }) => {
  const { left, notes } = await render(({ audio, at, event, sample, notes, ...clips }) => {
    const parts = [
      sample("tone", { end: 0.4 }),
      sample("one", { end: 0.2 }),
      sample("one", { end: 0.2 }),
    ];
    const instance = audio.playEvent(event(clips.SequenceContainerAudioClip.from(parts)));
    at(0.2, () => Object.assign(instance, { pitch: 1200 }));
    at(0.49, () => Object.assign(notes, { before: instance.state }));
    at(0.51, () => Object.assign(notes, { after: instance.state }));
  });
  expect(left.frequency(0.02, 0.19)).toBeCloseTo(400, 0);
  expect(left.frequency(0.21, 0.29)).toBeCloseTo(800, 0);
  expect(left.largestStep(0.302, 0.498)).toBeLessThan(inFirefox ? 0.5 : 1e-4);
  expect(left.levels([0.35, 0.45, 0.51], 2)).toEqual([1, 1, 0]);
  expect(notes).toEqual({ before: "playing", after: "ended" });
});

test("an offset starts part-way through, also of a sequence and of a loop", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const parts = [sample("one"), sample("ramp", { end: 0.5 })];
    audio.playEvent(event(clips.SequenceContainerAudioClip.from(parts)), { offset: 1.25 });
    audio.playEvent(event(sample("ramp", { loop: true })), { offset: 7.5, when: 0.5 });
  });
  expect(left.levels([0.1, 0.3, 0.6])).toEqual([0.35, 0, 0.6]);
});

test("a signal withdraws a sound only before it begins", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, event, sample, notes }) => {
    const controller = new AbortController();
    const play = (when) =>
      audio.playEvent(event(sample("one", { end: 0.3 })), { when, signal: controller.signal });
    const instances = [play(0.1), play(0.6)];
    at(0.2, () => {
      controller.abort();
      instances.push(play(0.7));
    });
    notes.reasons = () => Promise.all(instances.map((instance) => instance.ended));
  });
  expect(left.levels([0.15, 0.35])).toEqual([1, 1]);
  expect(left.peak(0.41)).toBe(0);
  expect(notes.reasons).toEqual(["finished", "cancelled", "cancelled"]);
});

test("a late one-shot plays at once within maxLate, and is dropped past it", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, event, notes }) => {
    at(0.5, () => {
      audio.playEvent(event("click"), { when: 0.45, maxLate: 0.1 });
      notes.reason = audio.playEvent(event("one"), { when: 0.35, maxLate: 0.1 }).ended;
    });
    notes.stats = () => audio.stats();
  });
  expect(left.impulses()).toEqual([0.5]);
  expect(notes).toMatchObject({ reason: "late", stats: { lateStarts: 1, dropped: { late: 1 } } });
});

// The three rivals have levels 0.4 (oldest), 0.1 (quietest) and 0.2 (farthest); the new one 0.8.
for (const [stealMode, level, reasons] of [
  ["oldest", 1.1, ["stolen", null, null, null]],
  ["quietest", 1.4, [null, "stolen", null, null]],
  ["farthest", 1.3, [null, null, "stolen", null]],
  ["newest", 0.7, [null, null, null, "limit"]],
]) {
  test(`at maxInstances the ${stealMode} gives way, with a fade`, async ({ render }) => {
    const { left, notes } = await render(
      ({ audio, at, loop, notes, input, AnimationCurve }) => {
        const attenuation = AnimationCurve.linear(0, 1, 100, 1);
        const options = { is3D: true, panningModel: "None", attenuation, maxInstances: 3 };
        notes.reasons = [null, null, null, null];
        // A new description each time: the limit goes by id.
        const play = (index, volume, x) =>
          audio
            .playEvent(loop("one", { ...options, stealMode: input }), {
              gain: 20 * Math.log10(volume),
              position: { x, y: 0, z: 0 },
            })
            .ended.then((reason) => notes.reasons.splice(index, 1, reason));
        play(0, 0.4, 2);
        play(1, 0.1, 3);
        play(2, 0.2, 9);
        at(0.5, () => void play(3, 0.8, 1));
      },
      { input: stealMode },
    );
    expect(left.levels([0.4, 0.6])).toEqual([0.7, level]);
    expect(left.at(0.5)).toBeCloseTo(stealMode === "newest" ? 0.7 : 1.5, 3);
    expect(left.largestStep(0.5001)).toBeLessThan(SMOOTH);
    expect(notes.reasons).toEqual(reasons);
  });
}

test("sounds scheduled ahead steal only at the moment that they overlap", async ({ render }) => {
  const { left } = await render(({ audio, event, sample }) => {
    const single = event(sample("one", { end: 0.2 }), { maxInstances: 1 });
    for (const when of [0, 0.3, 0.4]) audio.playEvent(single, { when });
  });
  expect(left.levels([0.1, 0.25, 0.35, 0.45, 0.55, 0.65])).toEqual([1, 0, 1, 1, 1, 0]);
});

test("an emitter's rules start and stop their own sounds", async ({ render }) => {
  const { left } = await render(({ audio, at, event, loop, sample, ...h }) => {
    const trigger = h.AudioEventTrigger.from([
      { startEvent: "ignite", stopEvent: "douse", event: loop("one") },
      { startEvent: "douse", event: event(sample("one", { gain: -20, end: 0.1 })) },
    ]);
    const hum = event(sample("one", { gain: -40, loop: true }));
    const stored = h.AudioEmitter.from({ event: hum, autoplay: true });
    const torch = audio.createEmitter(h.fromJSON(stored.toJSON()), trigger);
    at(0.1, () => torch.send("ignite"));
    at(0.2, () => torch.send("unheard of"));
    at(0.3, () => torch.send("douse"));
    at(0.6, () => torch.stop());
  });
  expect(left.levels([0.05, 0.25, 0.35, 0.5, 0.7])).toEqual([0.01, 1.01, 0.11, 0.01, 0]);
});

test("a disposed emitter stops its loops and lets its one-shots play out", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, event, loop, sample, notes }) => {
    const emitter = audio.createEmitter();
    emitter.play(loop("one"));
    emitter.play(event(sample("one", { gain: -20, end: 0.5 })));
    at(0.2, () => {
      emitter.dispose();
      emitter.dispose();
      notes.after = emitter.play(loop("one")).ended;
    });
  });
  expect(left.levels([0.1, 0.3, 0.6])).toEqual([1.1, 0.1, 0]);
  expect(notes.after).toBe("disposed");
});

test("a stale instance cannot touch the one that took its place", async ({ render }) => {
  const { left } = await render(({ audio, at, event, loop }) => {
    const stale = audio.playEvent(event("click"));
    at(0.2, () => {
      audio.playEvent(loop("one"));
      stale.stop();
      Object.assign(stale, { volume: 0, pitch: 1200 });
    });
  });
  expect(left.levels([0.3, 0.9])).toEqual([1, 1]);
});

test("restoring an emitter's history replays the same picks", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, RandomContainerAudioClip }) => {
    const variants = [0, -6, -12, -18].map((gain) => sample("click", { gain }));
    const steps = event(RandomContainerAudioClip.from(variants, { avoidRepeatingLast: 2 }));
    const [walker, joiner] = [audio.createEmitter(), audio.createEmitter()];
    // These are never heard, and count all the same.
    for (const seed of [7, 8]) walker.play(steps, { seed, signal: AbortSignal.abort() });
    joiner.history = JSON.parse(JSON.stringify(walker.history));
    for (const [index, emitter] of [walker, joiner, audio.createEmitter()].entries()) {
      for (let tick = 0; tick < 10; tick++)
        emitter.play(steps, { seed: 8, when: index / 4 + tick / 50 });
    }
  });
  const picks = (index) =>
    left.levels(Array.from({ length: 10 }, (_, tick) => index / 4 + tick / 50));
  expect(picks(1)).toEqual(picks(0));
  expect(picks(2)).not.toEqual(picks(0));
});

import { expect, SMOOTH, test } from "./fixture.js";

test("only the most important and audible voices sound", async ({ render }) => {
  const { left, notes } = await render(
    ({ audio, loop, notes }) => {
      const play = (gain, priority) => audio.playEvent(loop("one", { priority }), { gain });
      const instances = [play(-40, 0), play(-60, 1), play(0, 0), play(-20, 0), play(20, -1)];
      notes.states = instances.map((instance) => instance.state);
      notes.stats = audio.stats();
    },
    { engine: { maxVoices: 3 } },
  );
  expect(left.levels([0, 0.5])).toEqual([1.101, 1.101]);
  expect(notes.states).toEqual(["virtual", "playing", "playing", "playing", "virtual"]);
  expect(notes.stats).toMatchObject({ realVoices: 3, virtualVoices: 2 });
});

test("a virtual voice comes back at the right place, with a fade", async ({ render }) => {
  const { left } = await render(
    ({ audio, at, event, sample, ...clips }) => {
      const parts = [
        sample("one", { end: 0.25 }),
        sample("ramp", { start: 0.5, end: 0.7, loop: true }),
      ];
      audio.playEvent(event(clips.SequenceContainerAudioClip.from(parts)));
      at(0.1, () => audio.playEvent(event(sample("hush", { end: 0.4 }), { priority: 1 })));
      at(0.5, () => audio.update());
    },
    { engine: { maxVoices: 1 } },
  );
  expect(left.peak(0.13, 0.5)).toBe(0);
  expect(left.levels([0.05, 0.6, 0.7])).toEqual([1, 0.65, 0.55]);
  expect(left.largestStep(0, 0.64)).toBeLessThan(SMOOTH);
});

test("the budget counts what sounds together, not what is scheduled", async ({ render }) => {
  const { left } = await render(
    ({ audio, event }) => {
      for (let step = 0; step < 10; step++) audio.playEvent(event("click"), { when: step / 10 });
    },
    { engine: { maxVoices: 1 } },
  );
  expect(left.impulses()).toHaveLength(10);
});

test("a voice gives way to a scheduled one only when that one starts", async ({ render }) => {
  const { left } = await render(
    ({ audio, event, loop }) => {
      audio.playEvent(loop("one"));
      audio.playEvent(event("hush", { priority: 1 }), { when: 0.5 });
    },
    { engine: { maxVoices: 1 } },
  );
  expect(left.levels([0.49, 0.55])).toEqual([1, 0]);
});

test("voices at the edge of the budget, or of their range, do not flap", async ({ render }) => {
  const { notes } = await render(
    ({ audio, at, loop, made, notes }) => {
      const emitters = [0, 1, 2].map(() =>
        audio.createEmitter({ position: { x: 10, y: 0, z: 0 } }),
      );
      emitters[0].play(loop("one", { is3D: true, distanceMax: 10.01, priority: 1 }));
      for (const emitter of emitters.slice(1)) emitter.play(loop("one", { is3D: true }));
      for (let frame = 1; frame < 50; frame++) {
        at(frame / 50, () => {
          for (const [index, emitter] of emitters.entries()) {
            emitter.setPosition(10 + 0.3 * (-1) ** (frame + index), 0, 0);
          }
          audio.update();
        });
      }
      notes.sources = () => made.createBufferSource;
    },
    { engine: { maxVoices: 2 } },
  );
  expect(notes.sources).toBe(2);
});

test("a one-shot out of range makes no node, and is counted", async ({ render }) => {
  const { left, notes } = await render(({ audio, event, made, notes }) => {
    const before = { ...made };
    const position = { x: 0, y: 0, z: 101 };
    const instance = audio.playEvent(event("click", { is3D: true }), { position });
    Object.assign(notes, { before, after: { ...made }, state: instance.state });
    notes.dropped = () => audio.stats().dropped.outOfRange;
  });
  expect(left.peak()).toBe(0);
  expect(notes).toMatchObject({ after: notes.before, state: "virtual", dropped: 1 });
});

test("a loop leaves its range and returns in time", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    const emitter = audio.createEmitter();
    const instance = emitter.play(loop("ramp", { is3D: true, panningModel: "None" }));
    notes.states = [];
    for (const [time, x] of [
      [0.2, 500],
      [0.6, 0],
    ]) {
      at(time, () => {
        emitter.setPosition(x, 0, 0);
        audio.update();
        notes.states.push(instance.state);
      });
    }
  });
  expect(left.levels([0.1, 0.4, 0.8])).toEqual([0.1, 0, 0.8]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
  expect(notes.states).toEqual(["virtual", "playing"]);
});

test("HRTF goes to the loudest within its own budget, and the rest still sound", async ({
  render,
}) => {
  const { left, right, notes } = await render(
    ({ audio, at, loop, made, notes }) => {
      const play = (url, x) =>
        audio.playEvent(loop(url, { is3D: true, panningModel: "HRTF" }), {
          position: { x, y: 0, z: 0 },
        });
      play("one", 10);
      play("hush", 1);
      notes.panners = made.createPanner;
      at(0.2, () => audio.update());
      notes.stats = () => audio.stats();
    },
    { engine: { maxHrtfVoices: 1 } },
  );
  expect(notes).toMatchObject({ panners: 1, stats: { realVoices: 2, hrtfVoices: 1 } });
  // Only equal power leaves the far ear wholly silent.
  expect(left.peak(0, 0.2)).toBeGreaterThan(1e-3);
  expect([left.levels([0.9]), right.levels([0.9])]).toEqual([[0], [0.091]]);
});

test("gain and panner nodes are reused, and carry nothing over", async ({ render }) => {
  const { left, right, notes } = await render(({ audio, at, event, sample, made, notes }) => {
    const step = event(sample("one", { end: 0.08 }), { is3D: true });
    notes.gains = [];
    for (let index = 0; index < 8; index++) {
      at(0.1 + index / 10, () => {
        const instance = audio.playEvent(step, { position: { x: (-1) ** index, y: 0, z: 0 } });
        if (index % 3 === 0) instance.stop({ when: 0.12 + index / 10, fade: 0.03 });
        notes.gains.push(made.createGain);
      });
    }
  });
  expect(new Set(notes.gains).size).toBe(1);
  const starts = Array.from({ length: 8 }, (_, index) => 0.101 + index / 10);
  expect(left.levels(starts)).toEqual([0, 1, 0, 1, 0, 1, 0, 1]);
  expect(right.levels(starts)).toEqual([1, 0, 1, 0, 1, 0, 1, 0]);
});

import { expect, SMOOTH, test } from "./fixture.js";

const TENTHS = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];

for (const input of ["abort", "stop"]) {
  test(`a sound withdrawn by ${input} gives back the place that it took`, async ({ render }) => {
    const { left, notes } = await render(
      ({ audio, at, loop, notes, input }) => {
        const hum = loop("ramp", { maxInstances: 1 });
        const controller = new AbortController();
        audio.playEvent(hum);
        const newcomer = audio.playEvent(hum, { when: 0.4, signal: controller.signal });
        at(0.2, () => (input === "abort" ? controller.abort() : newcomer.stop()));
        notes.stolen = () => audio.stats().stolen;
      },
      { input },
    );
    expect(left.levels(TENTHS)).toEqual(TENTHS);
    expect(left.largestStep()).toBeLessThan(1e-3);
    expect(notes.stolen).toBe(0);
  });
}

test("a place given back keeps its own stop, and gives way to the next in line", async ({
  render,
}) => {
  const { left } = await render(({ audio, at, loop }) => {
    const [a, b] = ["a", "b"].map((id) => loop("one", { id, maxInstances: 1 }));
    audio.playEvent(a).stop({ when: 0.8 });
    audio.playEvent(b, { gain: -20 });
    const withdrawn = [a, b].map((each) => audio.playEvent(each, { when: 0.4 }));
    audio.playEvent(b, { when: 0.6, gain: -40 });
    at(0.2, () => withdrawn.map((each) => each.stop()));
  });
  expect(left.levels([0.3, 0.5, 0.7, 0.9])).toEqual([1.1, 1.1, 1.01, 0.01]);
});

test("maxInstances holds when plays are scheduled out of order", async ({ render }) => {
  const { left } = await render(({ audio, loop }) => {
    const hum = loop("one", { maxInstances: 1 });
    for (const [when, gain] of [
      [0.7, -40],
      [0.4, -20],
      [0.1, 0],
    ])
      audio.playEvent(hum, { when, gain });
  });
  expect(left.levels([0.05, 0.3, 0.6, 0.9])).toEqual([0, 1, 0.1, 0.01]);
});

test("a pause delays a scheduled stop", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    audio.playEvent(loop("one")).stop({ when: 0.4 });
    at(0.2, () => audio.pause());
    at(0.5, () => audio.update());
    at(0.6, () => audio.resume());
  });
  expect(left.levels(TENTHS)).toEqual([1, 1, 0, 0, 0, 0, 1, 1, 0, 0]);
});

test("a sound that a pause holds back can still be withdrawn", async ({ render }) => {
  const { left } = await render(({ audio, at, event }) => {
    const controller = new AbortController();
    audio.playEvent(event("one"), { when: 0.2, signal: controller.signal });
    at(0.1, () => audio.pause());
    at(0.3, () => controller.abort());
    at(0.4, () => audio.resume());
  });
  expect(left.peak()).toBe(0);
});

test("disposing an emitter leaves a fade that it was given", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ event: loop("one"), autoplay: true });
    at(0.1, () => {
      emitter.stop({ fade: 0.8 });
      emitter.dispose();
    });
  });
  expect(left.levels([0.5, 0.95])).toEqual([0.5, 0]);
});

test("an effect is retuned, added and removed without a click", async ({ render }) => {
  const { left } = await render(({ audio, at, loop, BusDefinition, EqEffect }) => {
    const use = (...settings) =>
      audio.setBuses([
        BusDefinition.from("effects", { effects: settings.map((each) => EqEffect.from(each)) }),
      ]);
    use({ filterType: "lowpass", frequency: 500 });
    audio.playEvent(loop("one"));
    at(0.2, () => use({ filterType: "lowpass", frequency: 600 }));
    at(0.4, () => use({ filterType: "lowshelf", gainDb: -20 }));
    at(0.6, () => use({ filterType: "lowshelf", gainDb: -6.0206 }));
    at(0.8, () => use());
  });
  expect(left.levels([0.3, 0.55, 0.79, 0.95])).toEqual([1, 0.1, 0.5, 1]);
  expect(left.largestStep(0.1)).toBeLessThan(3 * SMOOTH);
});

test("a reverb that is removed rings out", async ({ render }) => {
  const { left } = await render(({ audio, at, event, BusDefinition, ReverbEffect }) => {
    const use = (...effects) => audio.setBuses([BusDefinition.from("effects", { effects })]);
    use(ReverbEffect.from({ decaySeconds: 2 }));
    audio.playEvent(event("click"));
    at(0.05, () => use());
  });
  expect(left.peak(0.3, 0.4)).toBeGreaterThan(left.peak(0.01, 0.04) / 10);
});

test("a layer that a live blend has turned off does not duck", async ({ render }) => {
  const { left } = await render(({ audio, at, event, loop, sample, ...parts }) => {
    const curves = [null, parts.AnimationCurve.linear(0, 0, 1, 1)];
    const layers = [sample("hush", { end: 0.2 }), sample("hush")];
    const blend = parts.BlendContainerAudioClip.from(layers, {
      live: true,
      parameter: "p",
      curves,
    });
    audio.addDucker(
      parts.DuckingRule.from({
        triggerBusId: "effects",
        targetBusId: "music",
        duckDb: -20,
        attack: 0.02,
        release: 0.02,
      }),
    );
    audio.playEvent(loop("one", { id: "theme", busId: "music" }));
    audio.playEvent(event(blend));
    at(0.6, () => audio.setParameter("p", 1));
  });
  expect(left.levels([0.1, 0.4, 0.8])).toEqual([0.1, 1, 0.1]);
});

test("a region past its file's end counts as missing, and misshapen options throw", async ({
  render,
}) => {
  const { notes } = await render(({ audio, event, sample, notes }) => {
    notes.ended = audio.playEvent(event(sample("one", { start: 5 }))).ended;
    const mistakes = [
      () => audio.playEvent(event("one"), { position: [1, 2, 3] }),
      () => audio.createEmitter({ position: [1, 2, 3] }),
      () => audio.playEvent(event("one")).stop(0.5),
      () => audio.createEmitter(null).volume,
    ];
    notes.outcomes = mistakes.map((mistake) => {
      try {
        return mistake();
      } catch (error) {
        return error.code;
      }
    });
  });
  expect(notes).toEqual({ ended: "missing", outcomes: [...Array(3).fill("invalid-option"), 1] });
});

test("disposing an emitter stops a loop whose own stop is far off", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter();
    emitter.play(loop("one")).stop({ when: 3600 });
    at(0.2, () => emitter.dispose());
  });
  expect(left.levels([0.2, 0.21])).toEqual([1, 0]);
});

test("an instance's pitch leaves silences alone, as the option does", async ({ render }) => {
  const { left } = await render(({ audio, event, sample, ...clips }) => {
    const parts = [sample("click"), clips.SilenceAudioClip.from(0.4), sample("click")];
    audio.playEvent(event(clips.SequenceContainerAudioClip.from(parts))).pitch = 1200;
  });
  expect(left.impulses().at(-1)).toBeCloseTo(0.45, 3);
});

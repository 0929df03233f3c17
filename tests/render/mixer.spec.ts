import { expect, SMOOTH, test } from "./fixture.js";

const REWIRES = "Firefox cannot pause an offline context, which rewiring in mid-render needs";

test("the default buses feed master", async ({ render }) => {
  const { left } = await render(({ audio, event, DefaultBus }) => {
    audio.bus(DefaultBus.Master).volume = 0.5;
    audio.bus(DefaultBus.Music).volume = 0.2;
    audio.bus(DefaultBus.Ambient).muted = true;
    for (const [index, busId] of ["effects", "music", "ambient", "master"].entries()) {
      audio.playEvent(event("click", { busId }), { when: index / 4 });
    }
  });
  expect(left.levels([0, 0.25, 0.5, 0.75])).toEqual([0.5, 0.1, 0, 0.5]);
});

test("a send is taken after the fader, and bypasses the parent", async ({ render }) => {
  const { left } = await render(({ audio, at, loop, BusDefinition }) => {
    const sends = [{ targetBusId: "aux", levelDb: -20 }];
    audio.setBuses([
      BusDefinition.from("dry"),
      BusDefinition.from("aux"),
      BusDefinition.from("effects", { parentId: "dry", sends }),
    ]);
    audio.playEvent(loop("one"));
    at(0.2, () => Object.assign(audio.bus("effects"), { volume: 0.5 }));
    at(0.4, () => Object.assign(audio.bus("dry"), { muted: true }));
  });
  expect(left.levels([0.1, 0.3, 0.5])).toEqual([1.1, 0.55, 0.05]);
});

test("own gain, volume, mute, binding, snapshot and two duckers all combine", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, at, loop, BusDefinition, DuckingRule, MixerSnapshot, AnimationCurve }) => {
      const half = 20 * Math.log10(0.5);
      audio.setBuses([
        BusDefinition.from("music", { gainDb: half }),
        BusDefinition.from("effects"),
      ]);
      const music = audio.bus("music");
      const rule = { triggerBusId: "effects", targetBusId: "music", duckDb: half, attack: 0 };
      audio.addDucker(DuckingRule.from(rule));
      audio.addDucker(DuckingRule.from(rule));
      audio.bindParameterToBusVolume("calm", "music", AnimationCurve.linear(0, 1, 1, 0));
      audio.playEvent(loop("one", { busId: "music" }));
      at(0.1, () => Object.assign(music, { volume: 0.5 }));
      at(0.2, () => audio.setParameter("calm", 0.5));
      at(0.3, () => audio.applySnapshot(MixerSnapshot.from("low", { music: half })));
      at(0.4, () => audio.playEvent(loop("hush")));
      at(0.5, () => Object.assign(music, { muted: true }));
      at(0.6, () => Object.assign(music, { muted: false }));
    },
  );
  const levels = left.levels([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65], 6);
  expect(levels).toEqual([1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 64, 0, 1 / 64]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

test("a binding follows at once, until it is disposed", async ({ render }) => {
  const { left } = await render(({ audio, at, loop, AnimationCurve }) => {
    const curve = AnimationCurve.linear(0, 0.2, 1, 1);
    const binding = audio.bindParameterToBusVolume("dread", "music", curve);
    audio.playEvent(loop("one", { busId: "music" }));
    at(0.2, () => audio.setParameter("dread", 0.5));
    at(0.4, () => binding.dispose());
  });
  expect(left.levels([0, 0.21, 0.41])).toEqual([0.2, 0.6, 1]);
});

test("one snapshot interrupts another from where it had got to, and a capture restores", async ({
  render,
}) => {
  const { left } = await render(({ audio, at, loop, MixerSnapshot }) => {
    audio.playEvent(loop("one", { busId: "music" }));
    let captured = null;
    at(0.1, () =>
      audio.applySnapshot(MixerSnapshot.from("out", { music: -1000 }), { duration: 0.4 }),
    );
    at(0.3, () => {
      captured = audio.captureSnapshot("midway", ["music"]);
      audio.applySnapshot(MixerSnapshot.from("in", { music: 0 }), { duration: 0.2 });
    });
    at(0.6, () => audio.applySnapshot(captured));
  });
  expect(left.levels([0.2, 0.3, 0.4, 0.5, 0.7])).toEqual([0.75, 0.5, 0.75, 1, 0.5]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

test("a ramp keeps time while its bus is silent", async ({ render }) => {
  const { left } = await render(({ audio, at, event, loop, MixerSnapshot }) => {
    audio.playEvent(event("click"));
    at(0.15, () => audio.update());
    at(0.2, () =>
      audio.applySnapshot(MixerSnapshot.from("out", { effects: -1000 }), { duration: 0.6 }),
    );
    at(0.5, () => audio.playEvent(loop("one")));
  });
  expect(left.levels([0.5, 0.65])).toEqual([0.5, 0.25]);
});

test("ducking follows sounds below its bus, scheduled ahead, with no update", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, event, loop, sample, BusDefinition, DuckingRule }) => {
      const bus = BusDefinition.from;
      audio.setBuses([bus("music"), bus("voice"), bus("radio", { parentId: "voice" })]);
      const rule = {
        triggerBusId: "voice",
        targetBusId: "music",
        duckDb: -20,
        attack: 0.1,
        release: 0.4,
      };
      audio.addDucker(DuckingRule.from(rule));
      audio.playEvent(loop("one", { busId: "music" }));
      const line = event(sample("hush", { end: 0.2 }), { busId: "radio" });
      // The second overlaps the first, and the third arrives half-way through the release.
      for (const when of [0.2, 0.3, 0.7]) audio.playEvent(line, { when });
    },
    { seconds: 1.5 },
  );
  const times = [0.2, 0.25, 0.3, 0.5, 0.7, 0.75, 0.9, 1.1, 1.3];
  expect(left.levels(times)).toEqual([1, 0.55, 0.1, 0.1, 0.55, 0.1, 0.1, 0.55, 1]);
});

test("ducking lets go after a stop, and ignores what is withdrawn or out of range", async ({
  render,
}) => {
  const { left } = await render(({ audio, at, event, loop, DuckingRule }) => {
    const rule = {
      triggerBusId: "effects",
      targetBusId: "music",
      duckDb: -20,
      attack: 0,
      release: 0.1,
    };
    audio.addDucker(DuckingRule.from(rule));
    audio.playEvent(loop("one", { busId: "music" }));
    audio.playEvent(loop("hush", { is3D: true }), { position: { x: 500, y: 0, z: 0 } });
    const [alarm, never] = [0.1, 0.7].map((when) => audio.playEvent(event("hush"), { when }));
    at(0.3, () => [alarm.stop(), never.stop()]);
  });
  expect(left.levels([0.05, 0.2, 0.35, 0.45, 0.8])).toEqual([1, 0.1, 0.55, 1, 1]);
});

test("a disposed ducker releases its target", async ({ render }) => {
  const { left } = await render(({ audio, at, loop, DuckingRule }) => {
    const rule = { triggerBusId: "effects", targetBusId: "music", duckDb: -20, release: 0.2 };
    audio.playEvent(loop("one", { busId: "music" }));
    audio.playEvent(loop("hush"));
    const ducker = audio.addDucker(DuckingRule.from(rule));
    at(0.4, () => ducker.dispose());
  });
  expect(left.levels([0.3, 0.5, 0.7])).toEqual([0.1, 0.55, 1]);
});

test("a bus's rate slows what plays on it and below it", async ({ render }) => {
  const { left } = await render(({ audio, at, event, sample }) => {
    audio.playEvent(event(sample("tone", { end: 0.4 })));
    at(0.2, () => Object.assign(audio.bus("master"), { rate: 0.5 }));
    at(0.7, () => audio.playEvent(event(sample("tone", { end: 0.1 }))));
  });
  expect(left.frequency(0.25, 0.55)).toBeCloseTo(200, 0);
  expect(left.peak(0.61, 0.69)).toBe(0);
  expect(left.frequency(0.72, 0.88)).toBeCloseTo(200, 0);
});

for (const scope of ["engine", "bus"]) {
  test(`pausing the ${scope} holds loops and scheduled sounds in place`, async ({ render }) => {
    const { left, notes } = await render(
      ({ audio, at, event, loop, sample, notes, input }) => {
        const target = input === "bus" ? audio.bus("master") : audio;
        const instance = audio.playEvent(loop("ramp"));
        audio.playEvent(event(sample("one", { end: 0.1 })), { when: 0.5 });
        at(0.2, () => target.pause());
        at(0.3, () => {
          notes.state = instance.state;
          notes.oneShot = audio.playEvent(event("one")).ended;
        });
        at(0.5, () => target.resume());
      },
      { input: scope },
    );
    expect(left.peak(0.21, 0.5)).toBe(0);
    expect(left.levels([0.15, 0.6, 0.75, 0.85])).toEqual([0.15, 0.3, 0.45, 1.55]);
    expect(left.largestStep(0, 0.79)).toBeLessThan(SMOOTH);
    expect(notes).toEqual({ state: "paused", oneShot: "paused" });
  });
}

test("setBuses keeps sounds playing, even those whose bus is gone", async ({
  render,
  inFirefox,
}) => {
  test.skip(inFirefox, REWIRES);
  const { left } = await render(({ audio, at, loop, BusDefinition }) => {
    const bus = BusDefinition.from;
    audio.bus("music").volume = 0.5;
    audio.playEvent(loop("one", { busId: "music" }));
    audio.playEvent(loop("ramp", { busId: "effects" }));
    at(0.2, () =>
      audio.setBuses([
        bus("master", { gainDb: -20 }),
        bus("score"),
        bus("music", { parentId: "score" }),
      ]),
    );
    // The new buses must not take the slot of the one that still carries a sound.
    at(0.4, () =>
      audio.setBuses([
        bus("master"),
        bus("a", { gainDb: -99 }),
        bus("b", { gainDb: -99 }),
        bus("music"),
      ]),
    );
  });
  expect(left.levels([0.1, 0.3, 0.6])).toEqual([0.6, 0.53, 1.1]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

test("a refused setBuses leaves the old mixer running", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes, BusDefinition }) => {
    audio.playEvent(loop("one"));
    at(0.2, () => {
      const sends = [{ targetBusId: "effects" }];
      const master = BusDefinition.from("master", { gainDb: -20, sends });
      try {
        audio.setBuses([master, BusDefinition.from("effects", { parentId: "master" })]);
      } catch (error) {
        notes.message = error.message;
      }
    });
    at(0.5, () => audio.playEvent(loop("one", { busId: "music" })));
  });
  expect(notes.message).toContain("master -> effects -> master");
  expect(left.levels([0.3, 0.6])).toEqual([1, 2]);
});

test("a bus reports its level", async ({ render, inFirefox }) => {
  test.skip(inFirefox, "Firefox cannot pause an offline context to read a meter");
  const { notes } = await render(({ audio, at, loop, notes }) => {
    const read = () => ["master", "music", "effects"].map((id) => audio.bus(id).level());
    audio.bus("master").volume = 0.5;
    audio.playEvent(loop("tone", { busId: "music" }));
    read();
    at(0.5, () => Object.assign(notes, { levels: read() }));
  });
  expect(notes.levels).toEqual([expect.closeTo(0.354, 2), expect.closeTo(Math.SQRT1_2, 2), 0]);
});

test("dispose fades out, and later calls do nothing", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    notes.reason = audio.playEvent(loop("one")).ended;
    // The nodes are let go on a timer, which must not race this render.
    const { setTimeout } = globalThis;
    at(0.2, () => {
      globalThis.setTimeout = () => 0;
      audio.dispose();
      globalThis.setTimeout = setTimeout;
      audio.dispose();
      notes.later = audio.playEvent(loop("one")).state;
    });
  });
  expect(left.at(0.2)).toBe(1);
  expect(left.peak(0.21)).toBe(0);
  expect(left.largestStep()).toBeLessThan(2 * SMOOTH);
  expect(notes).toEqual({ reason: "disposed", later: "ended" });
});

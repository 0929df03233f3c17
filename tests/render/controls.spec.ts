import { expect, SMOOTH, test } from "./fixture.js";

test("an instance pauses and resumes in place, apart from its bus", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, event, notes }) => {
    const instance = audio.playEvent(event("ramp"));
    at(0.2, () => instance.pause());
    at(0.3, () => audio.bus("effects").pause());
    at(0.4, () => instance.resume());
    at(0.45, () => Object.assign(notes, { held: [instance.state, instance.time] }));
    at(0.5, () => audio.bus("effects").resume());
    at(0.7, () => Object.assign(notes, { time: instance.time, duration: instance.duration }));
  });
  expect(left.levels([0.1, 0.25, 0.45, 0.6, 0.9])).toEqual([0.1, 0, 0, 0.3, 0.6]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
  expect(notes).toEqual({
    held: ["paused", expect.closeTo(0.2)],
    time: expect.closeTo(0.4),
    duration: 1,
  });
});

test("a seek cross-fades to its place in a pitched sequence, either way", async ({ render }) => {
  const { left, notes } = await render(
    ({ audio, at, event, sample, SequenceContainerAudioClip: Sequence, notes }) => {
      const clip = Sequence.from([sample("one", { gain: -20 }), sample("ramp")]);
      const instance = audio.playEvent(event(clip), { pitch: 1200 });
      at(0.1, () => instance.seek(0.7));
      at(0.3, () => instance.seek(0.2));
      at(0.7, () => instance.pause());
      at(0.75, () => instance.seek(0.8));
      at(0.8, () => Object.assign(notes, { time: instance.time, duration: instance.duration }));
      at(0.8, () => instance.resume());
      at(0.9, () => instance.seek(5));
      notes.ended = instance.ended;
    },
  );
  const times = [0.05, 0.2, 0.4, 0.65, 0.77, 0.85, 0.95];
  expect(left.levels(times)).toEqual([0.1, 0.6, 0.1, 0.1, 0, 0.7, 0]);
  // Firefox's resampler rings a little where a pitched source starts or ends.
  expect(left.largestStep(0.01, 0.55)).toBeLessThan(3 * SMOOTH);
  expect(notes).toEqual({ time: 0.8, duration: 1, ended: "finished" });
});

test("a virtual loop seeks and pauses, and comes back at that place", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    const far = { is3D: true, panningModel: "None", distanceMin: 5, distanceMax: 10 };
    const instance = audio.playEvent(loop("ramp", far), { position: { x: 99, y: 0, z: 0 } });
    at(0.1, () => instance.seek(7.5));
    at(0.2, () => instance.pause());
    at(0.4, () => instance.resume());
    at(0.45, () => Object.assign(notes, { was: [instance.state, `${instance.duration}`] }));
    at(0.5, () => instance.setPosition(1, 0, 0));
    at(0.5, () => audio.update());
  });
  expect(left.levels([0.45, 0.6])).toEqual([0, 0.8]);
  expect(notes.was).toEqual(["virtual", "Infinity"]);
});

test("pan keeps the power, and at 0 changes nothing", async ({ render }) => {
  const { left, right } = await render(({ audio, at, loop }) => {
    const instance = audio.playEvent(loop("one"));
    at(0.2, () => Object.assign(instance, { pan: 1 }));
    at(0.4, () => Object.assign(instance, { pan: -0.5 }));
    at(0.6, () => Object.assign(instance, { pan: 0 }));
    at(0.7, () => instance.stop());
    audio.playEvent(loop("one"), { pan: -1, when: 0.8 });
  });
  const times = [0.1, 0.3, 0.5, 0.65, 0.8];
  expect(left.levels(times, 2)).toEqual([1, 0, 1.31, 1, 1.41]);
  expect(right.levels(times, 2)).toEqual([1, 1.41, 0.54, 1, 0]);
  expect(left.largestStep(0.01, 0.79)).toBeLessThan(SMOOTH);
});

test("fades go in, to a level and out, and a pause holds them", async ({ render }) => {
  const { left, notes } = await render(
    ({ audio, at, loop, notes }) => {
      const instance = audio.playEvent(loop("one", { fadeIn: 9, fadeOut: 0.2 }), { fadeIn: 0.2 });
      at(0.3, () => instance.fadeTo(0.2, { duration: 0.4 }));
      at(0.5, () => instance.pause());
      at(0.6, () => Object.assign(notes, { held: instance.volume }));
      at(0.7, () => instance.resume());
      at(1, () => instance.stop());
    },
    { seconds: 1.3 },
  );
  const times = [0, 0.1, 0.25, 0.4, 0.6, 0.8, 0.95, 1.1, 1.2];
  expect(left.levels(times)).toEqual([0, 0.5, 1, 0.8, 0, 0.4, 0.2, 0.1, 0]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
  expect(notes.held).toBeCloseTo(0.6);
});

test("stops by event and by bus reach only their own", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    const hum = loop("one", { id: "hum" });
    for (const gain of [0, 0]) audio.playEvent(hum, { gain });
    audio.playEvent(loop("one", { id: "tune", busId: "music" }), { gain: -20 });
    audio.playEvent(loop("one", { id: "wind", busId: "ambient" }), { gain: -40 });
    at(0.2, () => audio.stop("hum", { fade: 0.2 }));
    at(0.5, () => audio.bus("music").stop());
    at(0.6, () => Object.assign(notes, { ids: audio.instances().map(({ event }) => event.id) }));
    at(0.7, () => audio.bus("master").stop());
  });
  expect(left.levels([0.1, 0.3, 0.45, 0.6, 0.8])).toEqual([2.11, 1.11, 0.11, 0.01, 0]);
  expect(notes.ids).toEqual(["wind"]);
});

test("a release plays once, from the earliest stop, and not at a natural end", async ({
  render,
}) => {
  const { left } = await render(({ audio, at, event, loop, sample }) => {
    const release = sample("click");
    const gun = audio.playEvent(loop("hush", { release }));
    gun.stop({ when: 0.5 });
    at(0.2, () => gun.stop({ fade: 0.1 }));
    at(0.25, () => gun.stop());
    audio.playEvent(event(sample("hush", { end: 0.3 }), { release })).stop({ when: 0.4 });
    audio.playEvent(loop("hush", { release }), { when: 0.9 }).stop();
    audio.playEvent(loop("hush", { release })).stop({ when: 0.7 });
  });
  expect(left.impulses()).toEqual([0.2, 0.7]);
});

test("a cooldown drops what starts too soon, and a withdrawn play does not count", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, event, notes }) => {
      const click = event("click", { cooldown: 0.2 });
      audio.playEvent(click, { when: 0.15 }).stop();
      const plays = [0.1, 0.25, 0.3, 0.9, 0.8].map((when) => audio.playEvent(click, { when }));
      notes.ended = Promise.all(plays.map(({ ended }) => ended));
    },
    { seconds: 1.1 },
  );
  expect(left.impulses()).toEqual([0.1, 0.3, 0.9]);
  expect(notes.ended).toEqual(["finished", "cooldown", "finished", "finished", "cooldown"]);
});

test("a switch goes by name: the instance's, the emitter's, then the engine's", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, event, sample, SwitchContainerAudioClip: Switch, notes }) => {
      const [grass, stone, wood] = [0, -20, -40].map((gain) => sample("click", { gain }));
      const step = event(Switch.from({ grass, stone, wood }, { parameter: "surface" }));
      const [feet, { warn }] = [audio.createEmitter(), console];
      notes.warnings = [];
      console.warn = (message) => notes.warnings.push(message);
      audio.setParameter("surface", "wood");
      feet.play(step, { when: 0.1 });
      feet.setParameter("surface", "stone");
      feet.play(step, { when: 0.2 });
      for (const when of [0.3, 0.4]) feet.play(step, { when, parameters: { surface: "lava" } });
      console.warn = warn;
      feet.setParameter("surfase", 1);
      notes.unread = audio.unreadParameters();
    },
  );
  expect(left.levels([0.1, 0.2, 0.3, 0.4])).toEqual([0.01, 0.1, 1, 1]);
  expect(notes).toEqual({
    warnings: [expect.stringContaining('no child "lava"')],
    unread: ["surfase"],
  });
});

test("a cue is delivered once the clock has passed it, with its text", async ({ render }) => {
  const { notes } = await render(({ audio, at, event, sample, notes }) => {
    const cues = [
      { time: 0, name: "line", text: "Halt" },
      { time: 1, name: "end" },
    ];
    notes.heard = [];
    const onCue = ({ name, text = null }) => notes.heard.push([name, text]);
    audio.playEvent(event(sample("one", { cues })), { when: 0.2, pitch: 1200, onCue });
    for (const time of [0.15, 0.25, 0.65, 0.75]) {
      at(time, () => audio.update());
      at(time, () => notes.heard.push(time));
    }
  });
  expect(notes.heard).toEqual([0.15, ["line", "Halt"], 0.25, 0.65, ["end", null], 0.75]);
});

test("silence names each of its causes, also after the end", async ({ render }) => {
  const { notes } = await render(({ audio, at, event, loop, sample, AnimationCurve, notes }) => {
    const codes = (instance) => instance.explain().causes.map(({ code }) => code);
    const curve = AnimationCurve.linear(0, 0, 1, 1);
    const bindings = [{ parameter: "rpm", target: "volume", curve }];
    const position = { x: 500, y: 0, z: 0 };
    audio.bus("music").muted = true;
    audio.bindParameter({ parameter: "danger", busId: "ambient", curve });
    const hopeless = audio.playEvent(loop("one", { busId: "music", is3D: true, bindings }), {
      position,
    });
    const shot = audio.playEvent(event(sample("one", { end: 0.1 }), { busId: "ambient" }));
    const faint = audio.playEvent(loop("one"), { gain: -50 });
    faint.volume = 0.1;
    notes.now = [hopeless, shot, faint, audio.playEvent(loop("one"), { when: 5 })].map(codes);
    notes.heard = audio.playEvent(loop("one")).explain();
    at(0.5, () => audio.update());
    notes.later = () => shot.explain().causes.map(({ message }) => message);
  });
  expect(notes).toEqual({
    now: [["out-of-range", "binding", "bus-muted"], ["bus-binding"], ["quiet"], ["scheduled"]],
    heard: { audible: true, causes: [] },
    later: [
      'The parameter "danger" has turned the bus "ambient" down',
      'It has ended as "finished"',
    ],
  });
});

test("a seek back finds the place that `time` gave, though the pitch has changed", async ({
  render,
}) => {
  for (const isRepeat of [false, true]) {
    const { left } = await render(
      ({ audio, at, event, sample, input, RepeatContainerAudioClip: Repeat }) => {
        const instance = audio.playEvent(event(input ? Repeat.from(sample("ramp")) : "ramp"));
        at(0.4, () => Object.assign(instance, { pitch: -1200 }));
        at(0.6, () => instance.seek(instance.time - 0.1));
        at(0.8, () => instance.seek(0.2));
      },
      { input: isRepeat },
    );
    expect(left.levels([0.5, 0.7, 0.9], 2)).toEqual([0.45, 0.5, 0.25]);
  }
});

test("a scheduled release follows what the pitch does to the sound's end", async ({ render }) => {
  const { left } = await render(({ audio, at, event, sample }) => {
    for (const [end, pitch, when] of [
      [0.5, -1200, 0.7],
      [1, 1200, 0.8],
    ]) {
      const instance = audio.playEvent(
        event(sample("hush", { end }), { release: sample("click") }),
        { pitch: 0 },
      );
      instance.stop({ when });
      at(0.1, () => Object.assign(instance, { pitch }));
    }
  });
  expect(left.onsets()).toEqual([expect.closeTo(0.7)]);
});

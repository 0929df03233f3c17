import { ContactTracker } from "heelstrike";
import { MathUtils } from "three";
import { MARKUP, stage } from "../support/contact-stage.js";
import { expect, test } from "../support/fixtures.js";

/** A walk whose first step, due at 250 ms, has just been announced. */
function announced() {
  const scene = stage({ lookAhead: 0.11 });
  const walk = scene.action("Walk").play();
  while (scene.heard.length === 0) scene.frame();
  return { ...scene, walk };
}

test("the call comes a look-ahead early, and nothing aborts at a steady speed", () => {
  const { action, run, heard } = stage({ lookAhead: () => 0.1 });
  action("Walk").play();
  run(5);
  expect(heard).toHaveLength(10);
  for (const { time, toldAt, signal } of heard) {
    expect(time - toldAt).toBeGreaterThan(83);
    expect(time - toldAt).toBeLessThan(100.001);
    expect(signal.aborted).toBe(false);
  }
});

test("a contact that won't happen is withdrawn", () => {
  const changes = [
    ({ walk }) => walk.stop(),
    ({ walk }) => Object.assign(walk, { timeScale: -0.1 }),
    ({ walk }) => Object.assign(walk, { paused: true }),
    ({ walk }) => Object.assign(walk, { weight: 0 }),
    ({ walk }) => Object.assign(walk, { time: 0.3 }),
    ({ tracker }) => tracker.dispose(),
  ];
  for (const change of changes) {
    const scene = announced();
    change(scene);
    scene.run(0.2);
    expect(
      scene.heard.map(({ signal }) => signal.aborted),
      String(change),
    ).toEqual([true]);
  }
});

test("a contact that moves by over 20 ms is announced again, and one that moves less is not", () => {
  for (const [timeScale, calls, time] of [
    [0.5, 2, 350],
    [2, 2, 200],
    [0.9, 1, 250],
  ]) {
    const { walk, run, heard, times } = announced();
    walk.timeScale = timeScale;
    run(0.13);
    expect(heard).toHaveLength(calls);
    expect(times()).toEqual([time]);
  }
});

test("a step whose sound may have begun is not announced again, however long it is held up", () => {
  const { walk, run, heard, names } = announced();
  run(0.07);
  walk.paused = true;
  run(3);
  walk.paused = false;
  run(0.3);
  expect(heard).toHaveLength(1);
  expect(names()).toBe("left");
});

test("with a long look-ahead, a walker who freezes has every step withdrawn, and takes them later", () => {
  const { action, run, heard, times } = stage({ lookAhead: 2.05 });
  const walk = action("Walk").play();
  run(0.1);
  expect(times()).toEqual([250, 750, 1250, 1750]);
  walk.paused = true;
  run(3);
  expect(heard.map(({ signal }) => signal.aborted)).toEqual([true, true, true, true]);
  walk.paused = false;
  run(0.05);
  expect(times()).toEqual([3250, 3750, 4250, 4750]);
});

test("with a long look-ahead, far steps follow a change of speed", () => {
  const { action, run, times } = stage({ lookAhead: 2.05 });
  const walk = action("Walk").play();
  run(0.3);
  walk.timeScale = 0.5;
  run(0.1);
  expect(times()).toEqual([250, 1200, 2200]);
});

test("slow motion is measured against now", () => {
  const { action, frame, times } = stage({ lookAhead: 0.1 });
  action("Walk").play();
  for (let count = 0; count < 240; count++) frame(1 / 240, undefined, 1 / 60);
  expect(times()).toEqual([1000, 3000]);
});

/** Each step's distance from the one before, less the walk's own 500 ms. */
function gapErrors(contacts) {
  return contacts.slice(1).map(({ time }, index) => Math.abs(time - contacts[index].time - 500));
}

test("deltas from a clock of their own keep the gaps even, also after a clamped hitch", () => {
  const { action, frame, heard, kept } = stage({ lookAhead: 0.11 });
  action("Walk").play();
  MathUtils.seededRandom(1);
  let late = 0;
  // As THREE.Clock does: it is read up to 2 ms after the frame's timestamp.
  const play = () => {
    for (let count = 0; count < 600; count++) {
      const before = late;
      late = 0.002 * MathUtils.seededRandom();
      frame(1 / 60 + late - before, undefined, 1 / 60);
    }
  };
  play();
  frame(0.1, undefined, 3);
  play();
  expect(kept()).toHaveLength(heard.length);
  const errors = gapErrors(heard).slice(2);
  expect(errors.filter((error) => error > 1)).toEqual([expect.closeTo(2900, -1)]);
});

test("a fixed time step on a faster screen keeps its pace through the frames with no delta", () => {
  const { action, frame, kept } = stage({ lookAhead: 0.11 });
  action("Walk").play();
  const steps = (count) => Math.floor((count * 60) / 144);
  for (let count = 1; count <= 1440; count++) {
    frame((steps(count) - steps(count - 1)) / 60, undefined, 1 / 144);
  }
  expect(kept()).toHaveLength(20);
  for (const [index, { time }] of kept().entries()) {
    expect(Math.abs(time - 1250 - 500 * index)).toBeLessThan(20);
  }
});

test("a stick that changes the speed on every frame loses and doubles no step", () => {
  for (let seed = 1; seed <= 40; seed++) {
    MathUtils.seededRandom(seed);
    const random = () => MathUtils.seededRandom();
    const sounds = [];
    const { action, mixer, frame, clock } = stage({
      lookAhead: 0.1,
      // As the engine does: a sound begins 50 ms before it is heard, and then cannot be cancelled.
      onContact({ name, time, signal }) {
        const sound = { name, cancelled: false };
        sounds.push(sound);
        signal.onabort = () => Object.assign(sound, { cancelled: clock.now < time - 50 });
      },
    });
    const walk = action("Walk").play();
    let [laps, stick] = [0, 1];
    while (laps < 20 || laps % 1 > 0.1) {
      const delta = (0.5 + 1.5 * random()) / 60;
      stick = MathUtils.clamp(stick + (random() - 0.5) * (seed % 2 ? 0.3 : 3), 0, 2);
      laps += delta * walk.timeScale;
      frame(delta, () => {
        mixer.update(delta);
        // Between the mixer and the tracker: the most awkward moment.
        walk.setEffectiveTimeScale(stick);
      });
    }
    walk.timeScale = 0;
    frame();
    const heard = sounds.filter((sound) => !sound.cancelled).map((sound) => sound.name);
    expect(heard.join(" "), `seed ${seed}`).toBe("left right ".repeat(Math.floor(laps)).trim());
  }
});

test("without now, a smoothed clock keeps the gaps even", () => {
  const heard = [];
  const tracker = new ContactTracker(MARKUP, {
    lookAhead: 0.1,
    onContact: (contact) => heard.push(contact),
  });
  MathUtils.seededRandom(1);
  try {
    for (let count = 0; count < 1200; count++) {
      performance.now = () => (count * 1000) / 60 + 6 * MathUtils.seededRandom();
      tracker.update([{ clip: "Walk", phase: (count / 60) % 1 }], 1 / 60);
    }
  } finally {
    delete performance.now;
  }
  const errors = gapErrors(heard);
  expect(errors).toHaveLength(39);
  expect(Math.max(...errors.slice(2))).toBeLessThan(3);
});

import { expect, SMOOTH, test } from "./fixture.js";

const cents = (heard, wanted) => Math.abs(1200 * Math.log2(heard / wanted));

test("a cone gives what a PannerNode's does, at every angle", async ({ render }) => {
  const angles = [0, 44, 50, 67.5, 85, 91, 180];
  const { left } = await render(
    ({ audio, event, input }) => {
      const cone = { inner: 90, outer: 180, outerGainDb: -12 };
      const click = event("click", { is3D: true, panningModel: "None", cone });
      for (const [index, degrees] of input.entries()) {
        const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -1 } });
        const angle = (degrees * Math.PI) / 180;
        emitter.setDirection(3 * Math.sin(angle), 0, 3 * Math.cos(angle));
        emitter.play(click, { when: index / 10 });
      }
    },
    { input: angles },
  );
  for (const [index, degrees] of angles.entries()) {
    const share = Math.min(Math.max((degrees - 45) / 45, 0), 1);
    expect(left.at(index / 10)).toBeCloseTo(1 - share + share * 10 ** (-12 / 20), 3);
  }
});

test("an attached emitter faces where its object does, and turns without a click", async ({
  render,
}) => {
  const { left, notes } = await render(async ({ audio, at, loop, notes }) => {
    const { Object3D } = await import("three");
    const { attachEmitter } = await import("heelstrike/three");
    const horn = new Object3D();
    horn.position.set(0, 0, -1);
    horn.lookAt(0, 0, 0);
    const cone = { inner: 60, outer: 120, outerGainDb: -80 };
    const sound = attachEmitter(audio, horn).play(
      loop("one", { is3D: true, panningModel: "None", cone }),
    );
    at(0.4, () => {
      horn.lookAt(0, 0, -5);
      audio.update();
      notes.causes = sound.explain().causes.map(({ code }) => code);
    });
  });
  expect(left.levels([0.3, 0.9])).toEqual([1, 0]);
  expect(left.largestStep(0.1)).toBeLessThan(SMOOTH);
  expect(notes.causes).toEqual(["cone"]);
});

for (const [name, motion, ratio] of [
  ["a source that comes nearer", { source: 30 }, 343 / 313],
  ["a source that goes away", { source: -30 }, 343 / 373],
  ["a listener who comes nearer", { listener: -30 }, 373 / 343],
  ["two in one vehicle", { source: 50, listener: 50 }, 1],
  ["half the effect", { source: 40, doppler: 0.5 }, 343 / 323],
  ["slower sound", { source: 20, speedOfSound: 100 }, 100 / 80],
  ["an event without it", { source: 30, doppler: 0 }, 1],
]) {
  test(`Doppler is steady at uneven frame rates, for ${name}`, async ({ render }) => {
    const { left } = await render(
      ({ audio, at, loop, input: { source = 0, listener = 0, doppler = 1, speedOfSound } }) => {
        if (speedOfSound) audio.speedOfSound = speedOfSound;
        const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -100 } });
        const far = { distanceMin: 500, distanceMax: 1000 };
        emitter.play(loop("tone", { is3D: true, panningModel: "None", doppler, ...far }));
        for (let [frame, time] = [0, 0.01]; time < 1; time += [0.01, 0.035, 0.015][frame++ % 3]) {
          at(time, () => {
            emitter.setPosition(0, 0, -100 + source * time);
            audio.setListener({ position: { x: 0, y: 0, z: listener * time } });
            audio.update();
          });
        }
      },
      { input: motion },
    );
    for (const from of [0.5, 0.6, 0.7, 0.8]) {
      expect(cents(left.frequency(from, from + 0.1), 400 * ratio)).toBeLessThan(2);
    }
  });
}

test("a velocity that is set counts from the first sample, and only along the line", async ({
  render,
}) => {
  const { left } = await render(({ audio, event, sample }) => {
    const options = { is3D: true, panningModel: "None", doppler: 1 };
    const tone = event(sample("tone", { end: 0.3 }), options);
    for (const [when, x, z] of [
      [0, 0, 34.3],
      [0.5, 80, 0],
    ]) {
      const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -1 } });
      emitter.setVelocity(x, 0, z);
      emitter.play(tone, { when });
    }
  });
  expect(cents(left.frequency(0, 0.05), 400 / 0.9)).toBeLessThan(1);
  expect(cents(left.frequency(0.5, 0.7), 400)).toBeLessThan(1);
});

test("a teleport and a camera cut make no whoop", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -20 } });
    const far = { distanceMin: 500, distanceMax: 1000 };
    emitter.play(loop("tone", { is3D: true, panningModel: "None", doppler: 1, ...far }));
    for (let frame = 1; frame < 50; frame++) {
      at(frame / 50, () => {
        // The second jump is short: 2 m in a frame would be a believable 100 m/s.
        emitter.setPosition(0, 0, frame < 10 ? -20 : frame < 20 ? -200 : -198);
        audio.setListener({ position: { x: 0, y: 0, z: frame < 30 ? 0 : 4 } });
        audio.update();
      });
    }
  });
  for (let from = 0.05; from < 0.9; from += 0.05) {
    expect(cents(left.frequency(from, from + 0.05), 400)).toBeLessThan(1);
  }
});

test("Doppler leaves the timing of a repeat and a sequence alone", async ({ render }) => {
  const { left } = await render(({ audio, asset, event, sample, ...clips }) => {
    asset("blip", 0.1, (time) => Number(time < 0.01));
    const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -1 } });
    emitter.setVelocity(0, 0, 100);
    const options = { is3D: true, panningModel: "None", doppler: 1 };
    const repeat = clips.RepeatContainerAudioClip.from(sample("blip"), { interval: 0.1, count: 4 });
    const sequence = clips.SequenceContainerAudioClip.from(Array(4).fill(sample("blip")));
    emitter.play(event(repeat, options));
    emitter.play(event(sequence, options), { when: 0.5 });
  });
  const onsets = left.onsets().map((time) => Number(time.toFixed(3)));
  expect(onsets).toEqual([0, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8]);
});

test("inside its spread, a sound moves to the middle of the head", async ({ render }) => {
  const distances = [0, 0.05, 1, 2, 3];
  const { left, right } = await render(
    ({ audio, event, input }) => {
      const click = event("click", { is3D: true, spread: 2, distanceMin: 5 });
      for (const [index, x] of input.entries()) {
        audio.playEvent(click, { when: index / 10, position: { x, y: 0, z: 0 } });
      }
    },
    { input: distances },
  );
  for (const [index, distance] of distances.entries()) {
    const angle = ((1 + Math.min(distance / 2, 1)) * Math.PI) / 4;
    expect(left.at(index / 10)).toBeCloseTo(Math.cos(angle), 2);
    expect(right.at(index / 10)).toBeCloseTo(Math.sin(angle), 2);
  }
});

test("with distanceFrom, pan is the camera's and distance is the hero's", async ({ render }) => {
  const { left, right } = await render(async ({ audio, event, AnimationCurve }) => {
    const { Object3D, PerspectiveCamera } = await import("three");
    const { attachListener } = await import("heelstrike/three");
    const click = event("click", { is3D: true, attenuation: AnimationCurve.linear(0, 1, 10, 0) });
    const position = { x: 8, y: 0, z: 0 };
    const hero = new Object3D();
    hero.position.set(10, 0, 0);
    const attachment = attachListener(audio, new PerspectiveCamera(), { distanceFrom: hero });
    audio.playEvent(click, { position, when: 0.1 });
    attachment.dispose();
    audio.playEvent(click, { position, when: 0.3 });
    audio.setListener({ distanceFrom: { x: 8, y: 5, z: 0 } });
    audio.playEvent(click, { position, when: 0.5 });
  });
  expect(right.levels([0.1, 0.3, 0.5])).toEqual([0.8, 0.2, 0.5]);
  expect(left.peak()).toBeLessThan(0.001);
});

import { expect, SMOOTH, test } from "./fixture.js";

test("the default curve is full inside distanceMin, inverse beyond, and 0 at distanceMax", async ({
  render,
}) => {
  const { left } = await render(({ audio, event }) => {
    const options = { is3D: true, panningModel: "None", distanceMin: 2, distanceMax: 42 };
    audio.setListener({ position: { x: 0, y: 10, z: 0 } });
    for (const [index, x] of [0, 2, 4, 22, 42].entries()) {
      audio.playEvent(event("click", options), { when: index / 10, position: { x, y: 10, z: 0 } });
    }
  });
  expect(left.levels([0, 0.1, 0.2, 0.3, 0.4])).toEqual([1, 1, 0.475, 0.045, 0]);
});

test("an attenuation curve is read by distance, and a 2D event ignores position", async ({
  render,
}) => {
  const { left, right } = await render(({ audio, event, AnimationCurve }) => {
    const attenuation = AnimationCurve.linear(0, 1, 10, 0);
    const position = { x: 4, y: 0, z: 0 };
    audio.playEvent(event("click", { is3D: true, panningModel: "None", attenuation }), {
      position,
    });
    audio.playEvent(event("click"), { position, when: 0.5 });
  });
  for (const ear of [left, right]) expect(ear.levels([0, 0.5])).toEqual([0.6, 1]);
});

test("equal-power panning follows the listener's facing", async ({ render }) => {
  const { left, right } = await render(({ audio, event }) => {
    const click = event("click", { is3D: true, distanceMin: 5 });
    const play = (when, x, z) => audio.playEvent(click, { when, position: { x, y: 0, z } });
    play(0, 0, -1);
    play(0.2, 1, 0);
    play(0.4, -1, -1);
    audio.setListener({ forward: { x: 0, y: 0, z: 1 } });
    play(0.6, 1, 0);
  });
  expect(left.levels([0, 0.2, 0.4, 0.6], 2)).toEqual([0.71, 0, 0.92, 1]);
  expect(right.levels([0, 0.2, 0.4, 0.6], 2)).toEqual([0.71, 1, 0.38, 0]);
});

test("HRTF reaches the near ear first and louder", async ({ render }) => {
  const { left, right } = await render(
    async ({ audio, event }) => {
      audio.setListener({ position: { x: 50, y: 0, z: 0 }, forward: { x: 0, y: 0, z: 1 } });
      const click = event("click", { is3D: true, panningModel: "HRTF" });
      audio.playEvent(click, { when: 0.5, position: { x: 51, y: 0, z: 0 } });
    },
    { sampleRate: 48_000 },
  );
  const arrival = (ear) =>
    ear.samples.findIndex((sample) => Math.abs(sample) > ear.peak(0.5, 0.52) / 3);
  expect(left.decibels() - right.decibels()).toBeGreaterThan(6);
  expect(right.peak()).toBeGreaterThan(0.005);
  expect(arrival(right) - arrival(left)).toBeGreaterThan(10);
});

test("movement once a frame leaves no steps in level or pan", async ({ render }) => {
  const { left, right } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ position: { x: -8, y: 0, z: -1 } });
    emitter.play(loop("one", { is3D: true }));
    for (let frame = 1; frame <= 40; frame++) {
      at(frame / 50, () => {
        emitter.setPosition(-8 + frame * 0.4, 0, -1);
        audio.update();
      });
    }
  });
  expect(left.at(0.3)).toBeGreaterThan(3 * right.at(0.3));
  expect(right.at(0.6)).toBeGreaterThan(3 * left.at(0.6));
  for (const ear of [left, right]) expect(ear.largestStep()).toBeLessThan(SMOOTH / 4);
});

test("an emitter that creeps keeps up, and is exact once it stops", async ({ render }) => {
  const { left, right } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ position: { x: 2, y: 0, z: 0 } });
    emitter.play(loop("one", { is3D: true, distanceMin: 1, distanceMax: 1000 }));
    for (let frame = 1; frame <= 32; frame++) {
      at(frame / 50, () => {
        emitter.setPosition(2 + Math.min(frame, 28) * 0.005, 0, 0);
        audio.update();
      });
    }
  });
  const start = right.at(0.01);
  expect(right.at(0.5) / start).toBeCloseTo(2 / 2.12, 1.5);
  expect(right.at(0.95) / start).toBeCloseTo(2 / 2.14, 2.3);
  expect(left.peak()).toBeLessThan(1e-6);
});

test("a NaN position or facing keeps the last good one", async ({ render }) => {
  const { left, right } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ position: { x: 1, y: 0, z: 0 } });
    emitter.play(loop("one", { is3D: true }));
    at(0.2, () => {
      emitter.setPosition(NaN, 0, Infinity);
      audio.setListener({ position: { x: 1e300, y: 0, z: 0 }, forward: { x: NaN, y: 0, z: 0 } });
      audio.update();
    });
  });
  expect([left.levels([0.9]), right.levels([0.9])]).toEqual([[0], [1]]);
});

test("emitters and the listener follow three.js objects that were never rendered", async ({
  render,
}) => {
  const { left, right } = await render(async ({ audio, at, loop }) => {
    const { Group, PerspectiveCamera } = await import("three");
    const { attachEmitter, attachListener } = await import("heelstrike/three");
    const [cart, bell, camera] = [new Group(), new Group(), new PerspectiveCamera()];
    cart.add(bell).position.set(11, 0, 0);
    camera.position.set(10, 0, 0);
    const ears = attachListener(audio, camera);
    attachEmitter(audio, bell, { event: loop("one", { is3D: true }), autoplay: true });
    const step = (time, change) => at(time, () => [change(), audio.update()]);
    step(0.1, () => camera.rotateY(Math.PI));
    step(0.4, () => cart.position.set(9, 0, 0));
    step(0.7, () => [ears.dispose(), camera.rotateY(Math.PI)]);
  });
  expect(left.levels([0, 0.35, 0.65, 0.95])).toEqual([0, 1, 0, 0]);
  expect(right.levels([0, 0.35, 0.65, 0.95])).toEqual([1, 0, 1, 1]);
});

test("an attached emitter is where three renders it, however the game sets its matrices", async ({
  render,
}) => {
  const { left, right, notes } = await render(async ({ audio, event, notes }) => {
    const { Group, Scene } = await import("three");
    const { attachEmitter } = await import("heelstrike/three");
    // Each leaves the bell at x = 1, against a position that says −1.
    const ways = [
      ({ bell }) => Object.assign(bell, { matrixWorldAutoUpdate: false }).matrixWorld,
      ({ bell }) => Object.assign(bell, { matrixAutoUpdate: false }).matrix,
      ({ bell, cart }) => {
        bell.position.x = 0;
        return Object.assign(cart, { matrixWorldAutoUpdate: false }).matrixWorld;
      },
      ({ bell, cart, scene }) => {
        for (const object of [bell, cart, scene]) object.matrixAutoUpdate = false;
        return bell.matrixWorld;
      },
    ];
    notes.rendered = ways.map((way, index) => {
      const [scene, cart, bell] = [new Scene(), new Group(), new Group()];
      scene.add(cart.add(bell));
      bell.position.x = -1;
      // As in three r160, which takes no notice of the object's own flags.
      bell.updateWorldMatrix = () => bell.matrixWorld.makeTranslation(bell.position);
      way({ scene, cart, bell }).makeTranslation(1, 0, 0);
      attachEmitter(audio, bell).play(event("click", { is3D: true }), { when: 0.2 * index });
      scene.updateMatrixWorld();
      return bell.matrixWorld.elements[12];
    });
  });
  expect(notes.rendered).toEqual([1, 1, 1, 1]);
  expect(right.levels([0, 0.2, 0.4, 0.6])).toEqual([1, 1, 1, 1]);
  expect(left.impulses()).toEqual([]);
});

for (const input of ["EqualPower", "HRTF"]) {
  test(`under ${input}, a stereo file sounds as its mono downmix does`, async ({ render }) => {
    const [stereo, mono] = [2, 1].map((channels) => ({ channels, panningModel: input }));
    const scene = ({ audio, context, event, input: { channels, panningModel } }) => {
      // Two channels with all of the sound in the left, or one with half of it.
      const buffer = context.createBuffer(channels, context.sampleRate, context.sampleRate);
      const samples = buffer.getChannelData(0);
      samples.set(samples.map((_, frame) => (Math.sin(frame / 3) * channels) / 2));
      audio.setAsset("file", buffer);
      const position = { x: 1, y: 0, z: 0 };
      audio.playEvent(event("file", { is3D: true, panningModel }), { position });
    };
    const [heard, wanted] = [
      await render(scene, { input: stereo }),
      await render(scene, { input: mono }),
    ];
    expect(heard.right.decibels(0.2)).toBeGreaterThan(heard.left.decibels(0.2) + 3);
    for (const ear of ["left", "right"]) {
      expect(heard[ear].rms(0.2)).toBeCloseTo(wanted[ear].rms(0.2), 4);
    }
  });
}

test("every play is heard from where the attached listener is now", async ({ render }) => {
  const { left, right } = await render(async ({ audio, loop }) => {
    const { Object3D } = await import("three");
    const { attachListener } = await import("heelstrike/three");
    const head = new Object3D();
    attachListener(audio, head);
    audio.update();
    head.position.x = 501;
    const emitter = audio.createEmitter({ position: { x: 500, y: 0, z: 0 } });
    emitter.play(loop("one", { is3D: true }));
  });
  expect([left.levels([0]), right.levels([0])]).toEqual([[1], [0]]);
});

test("offline too, a sound starts where its emitter is put just after the play", async ({
  render,
}) => {
  const { left, right } = await render(({ audio, event, sample }) => {
    const shot = event(sample("one", { end: 0.2 }), { is3D: true });
    const emitter = audio.createEmitter({ position: { x: 500, y: 0, z: 0 } });
    emitter.play(shot);
    emitter.setPosition(-1, 0, 0);
    // One that is scheduled ahead keeps its place until an update.
    const other = audio.createEmitter({ position: { x: 1, y: 0, z: 0 } });
    other.play(shot, { when: 0.5 });
    other.setPosition(-1, 0, 0);
  });
  expect([...left.levels([0, 0.6]), ...right.levels([0, 0.6])]).toEqual([1, 0, 0, 1]);
});

import { expect, SMOOTH, test } from "./fixture.js";

const BLOCKED = 10 ** (-12 / 20);

test("occlusion lowers by its share of gainDb, and glides there", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const emitter = audio.createEmitter({ position: { x: 0, y: 0, z: -1 } });
    emitter.play(loop("one", { is3D: true, panningModel: "None" }));
    for (const [time, amount] of [
      [0.2, 0.5],
      [0.5, 1],
      [0.8, 0],
    ]) {
      at(time, () => {
        emitter.occlusion = amount;
        audio.update();
      });
    }
  });
  expect(left.levels([0.15, 0.45, 0.75, 0.99], 2)).toEqual([1, 0.5, 0.25, 1]);
  expect(left.at(0.23)).toBeGreaterThan(0.7);
  expect(left.largestStep(0.1)).toBeLessThan(SMOOTH);
});

test("occlusion that leaves nothing explains itself", async ({ render }) => {
  const { notes } = await render(({ audio, loop, notes }) => {
    audio.setOccluder(() => 1);
    const hum = loop("one", { is3D: true, occlusion: { gainDb: -80 } });
    const sound = audio.playEvent(hum, { position: { x: 0, y: 0, z: -1 } });
    notes.causes = sound.explain().causes.map(({ code }) => code);
  });
  expect(notes.causes).toEqual(["occluded"]);
});

test("a shot behind a wall is muffled from its first sample, as by a low-pass at its cutoff", async ({
  render,
}) => {
  const shot = (isOccluded) =>
    render(
      ({ audio, event, context, input }) => {
        if (input) {
          audio.setOccluder(() => true);
          const occlusion = { gainDb: -6, lowpass: 500 };
          const click = event("click", { is3D: true, panningModel: "None", occlusion });
          audio.playEvent(click, { position: { x: 0, y: 0, z: -1 }, when: 0.1 });
          return;
        }
        const buffer = context.createBuffer(1, 128, context.sampleRate);
        buffer.getChannelData(0)[0] = 10 ** (-6 / 20);
        const source = new AudioBufferSourceNode(context, { buffer });
        const filter = new BiquadFilterNode(context, { frequency: 500, Q: -3.01 });
        source.connect(filter).connect(context.destination);
        source.start(0.1);
      },
      { input: isOccluded, seconds: 0.2, sampleRate: 48_000 },
    );
  const [heard, wanted] = [(await shot(true)).left, (await shot(false)).left];
  expect(wanted.peak()).toBeGreaterThan(0.01);
  const errors = heard.between(0.1, 0.11).map((value, at) => value - wanted.samples[4800 + at]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(wanted.peak() / 50);
});

test("the occluder is asked only about what could be heard, within its budget", async ({
  render,
}) => {
  const { notes } = await render(({ audio, at, loop, notes }) => {
    let asked = [];
    audio.setOccluder((_, to) => asked.push(to.x) && 0, { perUpdate: 4 });
    const hum = loop("one", { is3D: true, distanceMax: 50, maxInstances: 100 });
    for (let index = 1; index <= 12; index++) {
      for (const x of [index, 100 + index]) audio.playEvent(hum, { position: { x, y: 0, z: 0 } });
    }
    audio.playEvent(loop("one"));
    notes.frames = [];
    for (let frame = 1; frame <= 6; frame++) {
      at(frame / 10, () => {
        asked = [];
        audio.update();
        notes.frames.push([...asked]);
      });
    }
  });
  expect(Math.max(...notes.frames.map((asked) => asked.length))).toBe(4);
  const places = [...new Set(notes.frames.flat())].sort((a, b) => a - b);
  expect(places).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test("an occluded voice ranks as the quieter sound that it is", async ({ render }) => {
  const { left } = await render(
    ({ audio, loop }) => {
      audio.setOccluder((_, to) => to.x > 0);
      const play = (x, gain) =>
        audio.playEvent(loop("one", { id: `at ${x}`, is3D: true, panningModel: "None" }), {
          position: { x, y: 0, z: 0 },
          gain,
        });
      play(1, 0);
      play(-1, -6.02);
    },
    { engine: { maxVoices: 1 } },
  );
  expect(left.levels([0.5])).toEqual([0.5]);
});

test("an occluder that throws is reported once, and the sound plays on", async ({ render }) => {
  const { left, notes } = await render(({ audio, at, loop, notes }) => {
    const { error } = console;
    notes.errors = [];
    console.error = (...parts) => notes.errors.push(parts.join(" "));
    audio.setOccluder(() => {
      throw new Error("no level yet");
    });
    audio.playEvent(loop("one", { is3D: true, panningModel: "None" }), {
      position: { x: 0, y: 0, z: -1 },
    });
    for (const time of [0.2, 0.4, 0.6]) at(time, () => audio.update());
    at(0.8, () => Object.assign(console, { error }));
  });
  expect(notes.errors).toEqual([expect.stringContaining("no level yet")]);
  expect(left.levels([0.1, 0.9])).toEqual([1, 1]);
});

test("occludeWith counts walls and doors, and neither end's own body", async ({ render }) => {
  const { left } = await render(
    async ({ audio, at, loop }) => {
      const { BoxGeometry, Group, Mesh, Object3D, PerspectiveCamera } = await import("three");
      const { attachEmitter, attachListener, occludeWith } = await import("heelstrike/three");
      const scene = new Group();
      const box = (x, z) => {
        const mesh = new Mesh(new BoxGeometry());
        mesh.position.set(x, 0, z);
        scene.add(mesh);
        return mesh;
      };
      const [player, enemy, wall, door] = [box(0, -1), box(0, -8), box(9, -3), box(9, -5)];
      const [camera, mouth] = [new PerspectiveCamera(), new Object3D()];
      player.add(camera.translateZ(1));
      enemy.add(mouth);
      // The enemy sits in a car, which has a windscreen in the way.
      const car = new Group().add(enemy, box(0, -6.5));
      scene.add(Object.assign(car, { userData: { soundBody: true } }));
      door.userData.occlusion = 0.5;
      attachListener(audio, camera);
      const attachment = occludeWith(audio, scene);
      attachEmitter(audio, mouth).play(
        loop("one", { is3D: true, panningModel: "None", distanceMin: 10 }),
      );
      const then = (time, change) =>
        at(time, () => {
          change();
          scene.updateMatrixWorld();
          audio.update();
        });
      then(0.3, () => door.position.setX(0));
      then(0.6, () => wall.position.setX(0));
      then(0.9, () => attachment.dispose());
    },
    { seconds: 1.2 },
  );
  const wanted = [1, Math.sqrt(BLOCKED), BLOCKED, 1];
  for (const [index, level] of wanted.entries()) {
    expect(left.at(0.28 + 0.3 * index)).toBeCloseTo(level, 2);
  }
});

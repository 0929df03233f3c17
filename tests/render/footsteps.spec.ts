import { expect, test } from "./fixture.js";

/** The level of each step. Its sound is 20 ms of a constant. */
const steps = (ear) =>
  ear.levels(
    ear.onsets().map((time) => time + 0.01),
    2,
  );

test("a step comes from its foot, on the surface under it, as loud as it is hard", async ({
  render,
}) => {
  const { left, right, notes } = await render(async (tools) => {
    const { asset, event, sample, notes, SwitchContainerAudioClip } = tools;
    const { rig, tile, walk } = await import("/tests/render/walkers.js");
    asset("wood", 0.02, () => 1);
    asset("snow", 0.02, () => -1);
    const surfaces = { wood: sample("wood"), snow: sample("snow") };
    const clip = SwitchContainerAudioClip.from(surfaces, { parameter: "surface" });
    const hero = rig({ footL: [-0.5, 0], footR: [0.5, 0] });
    const contacts = [
      ["left", 0.21, 0.8, "footL"],
      ["right", 0.71, 0.3, "footR"],
    ];
    notes.steps = walk(tools, hero, contacts, {
      event: event(clip, { is3D: true }),
      ground: [tile(-1, 0, "wood"), tile(1, 0, "snow")],
    });
  });
  expect([steps(left), steps(right)]).toEqual([[0.8], [-0.3]]);
  expect(notes.steps).toEqual([
    ["left", "wood", -0.5, 0, 0],
    ["right", "snow", 0.5, 0, 0],
  ]);
});

test("clones of a quadruped each step where they stand, and a trot is no landing", async ({
  render,
}) => {
  const { left, notes } = await render(async (tools) => {
    const { asset, event, notes } = tools;
    const { rig, walk } = await import("/tests/render/walkers.js");
    asset("hoof", 0.02, () => 0.25);
    const horse = rig({ fl: [-1, 2], fr: [1, 2], hl: [-1, -2], hr: [1, -2] });
    const contacts = Object.entries({ fl: 0.21, hr: 0.23, fr: 0.71, hl: 0.73 }).map(
      ([name, phase]) => [name, phase, 1, name],
    );
    const options = {
      event: event("hoof", { is3D: true, panningModel: "None", distanceMin: 50 }),
      events: { land: event("one", { id: "land" }) },
    };
    notes.herd = [10, 20].map((x) => walk(tools, horse.clone().translateX(x), contacts, options));
  });
  expect(notes.herd.map((each) => each.map(([name, , x]) => [name, x]))).toEqual([
    [
      ["fl", 10],
      ["fr", 10],
    ],
    [
      ["fl", 20],
      ["fr", 20],
    ],
  ]);
  expect(steps(left)).toEqual([0.5, 0.5]);
});

test("two feet that come down together sound once, as the landing", async ({ render }) => {
  const { left } = await render(async (tools) => {
    const { asset, event } = tools;
    const { rig, walk } = await import("/tests/render/walkers.js");
    asset("step", 0.02, () => 1);
    asset("thud", 0.02, () => -1);
    const contacts = [
      ["left", 0.11, 0.4, "footL"],
      ["left", 0.61, 0.7, "footL"],
      ["right", 0.63, 0.9, "footR"],
    ];
    walk(tools, rig({ footL: [-0.2, 0], footR: [0.2, 0] }), contacts, {
      event: event("step"),
      events: { land: event("thud", { id: "land" }) },
    });
  });
  expect(steps(left)).toEqual([0.4, -0.9]);
});

test("markup with no bones steps at the character, and names may have events of their own", async ({
  render,
}) => {
  const { left, notes } = await render(async (tools) => {
    const { asset, event, notes } = tools;
    const { rig, tile, walk } = await import("/tests/render/walkers.js");
    asset("step", 0.02, () => 1);
    asset("cane", 0.02, () => -1);
    const contacts = [
      ["left", 0.11],
      ["cane", 0.31],
      ["cloak", 0.51],
      ["right", 0.71],
    ];
    notes.steps = walk(tools, rig({}).translateZ(3), contacts, {
      event: event("step"),
      events: { cane: event("cane", { id: "cane" }), cloak: null },
      ground: tile(0, 3),
      surfaceOf: (hit) => `floor at ${hit.point.z}`,
    });
  });
  expect(steps(left)).toEqual([1, -1, 1]);
  expect(notes.steps[0]).toEqual(["left", "floor at 3", 0, 0, 3]);
});

test("a foot that was corrected by hand still steps, and another name does not", async ({
  render,
}) => {
  const { left } = await render(async (tools) => {
    const { rig, walk } = await import("/tests/render/walkers.js");
    tools.asset("step", 0.02, () => 1);
    const contacts = [
      ["left", 0.11, 0.4],
      ["clap", 0.41],
      ["right", 0.61, 0.7, "footR"],
    ];
    walk(tools, rig({ footR: [0.2, 0] }), contacts, { event: tools.event("step") });
  });
  expect(steps(left)).toEqual([0.4, 0.7]);
});

test("a strike beside a step sounds too, and does not spoil a landing", async ({ render }) => {
  const { left } = await render(async (tools) => {
    const { asset, event } = tools;
    const { rig, walk } = await import("/tests/render/walkers.js");
    for (const level of [0.1, 0.2, 0.4]) asset(`${level}`, 0.05, () => level);
    const contacts = [
      ["left", 0.11],
      ["swing", 0.115],
      ["cloth", 0.3],
      ["left", 0.61],
      ["right", 0.62],
    ];
    walk(tools, rig({}), contacts, {
      event: event("0.1"),
      events: { swing: event("0.2"), cloth: event("hush"), land: event("0.4") },
    });
  });
  expect(steps(left)).toEqual([0.3, 0.4]);
});

test("a step travels with the train that its character is a child of", async ({ render }) => {
  const { left, notes } = await render(async (tools) => {
    const { audio, at, event, sample, notes } = tools;
    const { rig, tile, walk } = await import("/tests/render/walkers.js");
    const [train, hero, trigger] = [tile(0, 0, "metal"), rig({}), tile(0, 0)];
    train.geometry.scale(20, 1, 20);
    train.add(hero);
    Object.assign(trigger, { visible: false }).translateY(0.2).geometry.scale(50, 1, 50);
    for (let frame = 1; frame < 50; frame++) {
      at(frame / 50, () => {
        train.position.z = (30 * frame) / 50;
        audio.setListener({ position: { x: 0, y: 0, z: train.position.z + 2 } });
      });
    }
    const options = { is3D: true, panningModel: "None", doppler: 1, distanceMin: 3 };
    notes.steps = walk(tools, hero, [["left", 0.31]], {
      event: event(sample("tone"), options),
      ground: [trigger, train],
    });
  });
  expect(notes.steps[0][1]).toBe("metal");
  expect(left.frequency(0.7, 0.9)).toBeCloseTo(400, 0);
  expect(left.peak(0.8, 0.9)).toBeCloseTo(1, 1);
});

test("a character that was too far to be tracked steps again once it is near", async ({
  render,
}) => {
  const { left, notes } = await render(async (tools) => {
    const { audio, asset, at, event, notes } = tools;
    const { rig, walk } = await import("/tests/render/walkers.js");
    asset("step", 0.02, () => 1);
    const hero = rig({}).translateX(50);
    const step = event("step", { is3D: true, panningModel: "None", distanceMax: 20 });
    walk(
      tools,
      hero,
      [
        ["left", 0.31],
        ["right", 0.81],
      ],
      { event: step, onStep: undefined },
    );
    at(0.5, () => hero.position.setX(0));
    notes.dropped = () => audio.stats().dropped.outOfRange;
  });
  expect([left.onsets().map((time) => time.toFixed(1)), notes.dropped]).toEqual([["0.8"], 0]);
});

test("a character out of earshot costs no raycast", async ({ render }) => {
  const { notes } = await render(async (tools) => {
    const { rig, tile, walk } = await import("/tests/render/walkers.js");
    const event = tools.event("click", { is3D: true, distanceMax: 20 });
    const floors = [5, 50].map((x) => {
      const ground = tile(x, 0, "wood");
      walk(
        tools,
        rig({}).translateX(x),
        [
          ["left", 0.21],
          ["right", 0.71],
        ],
        { event, ground },
      );
      return ground;
    });
    tools.notes.rays = () => floors.map((floor) => floor.userData.rays);
  });
  expect(notes.rays).toEqual([2, 0]);
});

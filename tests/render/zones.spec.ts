import { expect, SMOOTH, test } from "./fixture.js";

test("a zone is 1 inside, falls to 0 over its fade, and the most of its name counts", async ({
  render,
}) => {
  const { left } = await render(({ audio, event, AnimationCurve }) => {
    const point = (x, y = 0, z = 0) => ({ x, y, z });
    audio.addZone({
      parameter: "cave",
      box: { min: point(10, -1, -1), max: point(20, 1, 1) },
      fade: 4,
    });
    audio.addZone({ parameter: "cave", sphere: { center: point(25), radius: 1 }, fade: 4 });
    const bindings = [{ parameter: "cave", curve: AnimationCurve.linear(0, 0, 1, 1) }];
    const click = event("click", { is3D: true, panningModel: "None", distanceMin: 40, bindings });
    const places = [point(5), point(7), point(15), point(15, 3), point(21), point(23), point(29)];
    for (const [index, position] of places.entries()) {
      audio.playEvent(click, { position, when: index / 10 });
    }
  });
  expect(left.levels([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6])).toEqual([
    0, 0.25, 1, 0.5, 0.75, 0.75, 0.25,
  ]);
});

test("a shot inside a cave echoes when heard from outside, and one outside does not", async ({
  render,
}) => {
  const { left } = await render(({ audio, event, AnimationCurve, BusDefinition, DelayEffect }) => {
    const echo = DelayEffect.from({ time: 0.1, feedback: 0, mix: 1 });
    audio.setBuses([
      BusDefinition.from("master"),
      BusDefinition.from("effects", { parentId: "master" }),
      BusDefinition.from("echo", { parentId: "master", effects: [echo] }),
    ]);
    const center = { x: 10, y: 0, z: 0 };
    audio.addZone({ parameter: "cave", sphere: { center, radius: 3 } });
    const curve = AnimationCurve.linear(0, 0, 1, 0.5);
    const shot = event("click", {
      is3D: true,
      panningModel: "None",
      distanceMin: 20,
      busId: "effects",
      bindings: [{ parameter: "cave", target: "send", busId: "echo", curve }],
    });
    audio.playEvent(shot, { position: center, when: 0.1 });
    audio.playEvent(shot, { position: { x: -10, y: 0, z: 0 }, when: 0.5 });
  });
  expect(left.levels([0.1, 0.2, 0.5, 0.6], 2)).toEqual([1, 0.5, 1, 0]);
});

test("buses and 2D sounds read nested zones at the listener, with no click at the edge", async ({
  render,
}) => {
  const { left, right } = await render(
    ({ audio, at, loop, AnimationCurve }) => {
      const curve = AnimationCurve.linear(0, 0, 1, 1);
      audio.bindParameter({ parameter: "cave", busId: "ambient", curve });
      const center = { x: 10, y: 0, z: 0 };
      const cave = audio.addZone({ parameter: "cave", sphere: { center, radius: 4 }, fade: 4 });
      audio.addZone({ parameter: "pool", sphere: { center, radius: 1 }, fade: 0 });
      audio.playEvent(loop("one", { id: "drips", busId: "ambient" }), { pan: -1 });
      const bindings = [{ parameter: "pool", curve }];
      audio.playEvent(loop("one", { id: "water", busId: "master", bindings }), { pan: 1 });
      for (const [index, x] of [4, 7, 10].entries()) {
        at(0.3 + 0.3 * index, () => {
          audio.setListener({ position: { x, y: 0, z: 0 } });
          audio.update();
        });
      }
      at(1.2, () => {
        cave.dispose();
        audio.update();
      });
    },
    { seconds: 1.5 },
  );
  const times = [0.28, 0.58, 0.88, 1.18, 1.48];
  const shares = (ear) => times.map((time) => Number((ear.at(time) / ear.peak()).toFixed(2)) + 0);
  expect(shares(left)).toEqual([0, 0.5, 1, 1, 0]);
  expect(shares(right)).toEqual([0, 0, 0, 1, 1]);
  for (const ear of [left, right]) expect(ear.largestStep()).toBeLessThan(SMOOTH * ear.peak());
});

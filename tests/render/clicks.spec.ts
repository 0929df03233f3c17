import { expect, SMOOTH, test } from "./fixture.js";

test("a filter keeps its state when a 3D sound starts over a mono one", async ({ render }) => {
  const { left } = await render(({ audio, at, event, loop, sample, BusDefinition, EqEffect }) => {
    const effects = [EqEffect.from({ filterType: "lowpass", frequency: 200 })];
    audio.setBuses([BusDefinition.from("effects", { effects })]);
    audio.playEvent(loop("one"));
    at(0.3, () => audio.playEvent(event(sample("hush", { end: 0.2 }), { is3D: true })));
    at(0.7, () => audio.update());
  });
  expect(left.levels([0.2, 0.4, 0.9])).toEqual([1, 1, 1]);
  expect(left.largestStep(0.1)).toBeLessThan(1e-4);
});

test("stops in any order never make the level jump", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const instance = audio.playEvent(loop("one"));
    at(0.1, () => instance.stop({ fade: 1 }));
    at(0.2, () => instance.stop({ when: 0.7 }));
    at(0.5, () => instance.stop());
  });
  expect(left.levels([0.3, 0.5, 0.51])).toEqual([0.8, 0.6, 0]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

for (const input of ["music", "voice"]) {
  test(`a duck lets go smoothly when setBuses removes the ${input} bus`, async ({
    render,
    inFirefox,
  }) => {
    test.skip(inFirefox, "Firefox cannot rewire in mid-render");
    const { left } = await render(
      ({ audio, at, event, loop, sample, input, BusDefinition, DuckingRule }) => {
        const use = (...ids) =>
          audio.setBuses([
            BusDefinition.from("master"),
            ...ids.map((id) => BusDefinition.from(id, { parentId: "master" })),
          ]);
        use("music", "voice");
        const rule = { triggerBusId: "voice", targetBusId: "music", duckDb: -20, release: 0.1 };
        audio.addDucker(DuckingRule.from({ ...rule, attack: 0.05 }));
        audio.playEvent(loop("one", { id: "theme", busId: "music" }));
        audio.playEvent(event(sample("hush", { end: 0.5 }), { busId: "voice" }));
        at(0.3, () => use(input === "music" ? "voice" : "music"));
        at(0.8, () => use());
      },
      { input },
    );
    expect(left.levels([0.25, 0.7, 0.9])).toEqual([0.1, 1, 1]);
    expect(left.largestStep()).toBeLessThan(SMOOTH);
  });
}

test("a bus that moves to another parent cross-fades", async ({ render, inFirefox }) => {
  test.skip(inFirefox, "Firefox cannot rewire in mid-render");
  const { left } = await render(({ audio, at, loop, BusDefinition }) => {
    const use = (parentId) =>
      audio.setBuses([
        BusDefinition.from("loud"),
        BusDefinition.from("quiet", { gainDb: -20 }),
        BusDefinition.from("effects", { parentId }),
      ]);
    use("loud");
    audio.playEvent(loop("one"));
    at(0.3, () => use("quiet"));
  });
  expect(left.levels([0.2, 0.4])).toEqual([1, 0.1]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

// At these rates a block's time, times the rate, is often a hair over its first frame.
for (const sampleRate of [44_100, 48_000]) {
  test(`at ${sampleRate} Hz, a strip that is used again has nothing of its last sound`, async ({
    render,
  }) => {
    const { left, right, notes } = await render(
      ({ audio, context, at, event, sample, notes }) => {
        const shot = event(sample("one", { end: 0.03 }), { is3D: true });
        notes.starts = [];
        for (let index = 0; index < 120; index++) {
          at(0.05 + index * 0.0503, () => {
            notes.starts.push(context.currentTime);
            const position = { x: (-1) ** index, y: 0, z: 0 };
            const gain = index % 4 < 2 ? 0 : -20;
            const instance = audio.playEvent(shot, { position, gain });
            if (index % 3 === 0) instance.stop({ when: context.currentTime + 0.015 });
          });
        }
      },
      { sampleRate, seconds: 6.2 },
    );
    const expected = (side) =>
      notes.starts.map((_, index) => (index % 2 === side ? (index % 4 < 2 ? 1 : 0.1) : 0));
    expect(right.levels(notes.starts)).toEqual(expected(0));
    expect(left.levels(notes.starts)).toEqual(expected(1));
  });
}

test("a stop that is ages away does not disturb a later one", async ({ render }) => {
  const { left } = await render(({ audio, at, loop }) => {
    const instance = audio.playEvent(loop("one"));
    instance.stop({ when: Number.MAX_VALUE });
    at(0.2, () => instance.stop({ fade: 0.4 }));
  });
  expect([left.peak(), ...left.levels([0.4, 0.6])]).toEqual([1, 0.5, 0]);
});

test("a bus that swaps places with its parent does not click", async ({ render, inFirefox }) => {
  test.skip(inFirefox, "It rewires in mid-render");
  const { left } = await render(({ audio, at, loop, BusDefinition: Bus }) => {
    const chain = (top, below) =>
      audio.setBuses([Bus.from(top), Bus.from(below, { parentId: top })]);
    chain("outer", "effects");
    audio.playEvent(loop("one"));
    at(0.3, () => chain("effects", "outer"));
  });
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});

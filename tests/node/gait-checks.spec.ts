import { problemsIn } from "../../scripts/verify/gaits.js";
import { expect, test } from "../support/fixtures.js";

const steps = (times: number[]) =>
  times.map((when) => ({
    when,
    calledAt: when - 0.05,
    buffer: when,
    rate: 1 + when / 1000,
    levelDb: -9,
    surface: "wood",
    pools: ["wood"],
  }));
const walk = (from: number, gap = 0.5) =>
  steps(Array.from({ length: 10 }, (_, n) => from + n * gap));
const run = (changes) => ({
  gait: "Walk",
  predicted: [0.5, 0.5],
  levels: [-8, -10],
  changing: [],
  seconds: 5,
  steady: walk(0),
  ...changes,
});

test("the gait checks pass an even walk", () => {
  expect(problemsIn([run({}), run({ changing: steps([5]), steady: walk(5.5) })])).toEqual([]);
});

for (const [problem, runs] of Object.entries({
  "playbacks, not 0": [run({ predicted: [] })],
  "0 playbacks where": [run({ steady: [] })],
  "11 playbacks where": [run({ steady: walk(0).toSpliced(1, 0, ...steps([0.2])) })],
  "median gap is 10.0 ms": [run({ steady: walk(0, 0.51) })],
  "an extra step": [run({}), run({ changing: steps([5, 5.1]), steady: walk(5.5) })],
  "twice running": [run({ steady: walk(0).map((step) => ({ ...step, buffer: 1 })) })],
  "wrong level": [run({ levels: [-4, -4] })],
  "wrong level: NaN": [run({ steady: walk(0).map((step) => ({ ...step, levelDb: NaN })) })],
  "wrong surface": [run({ steady: walk(0).with(4, { ...walk(0)[4], pools: ["snow"] }) })],
  "not detuned": [run({ steady: walk(0).map((step) => ({ ...step, rate: 1 })) })],
})) {
  test(`the gait checks can say "${problem}"`, () => {
    expect(problemsIn(runs).join("\n")).toContain(problem);
  });
}

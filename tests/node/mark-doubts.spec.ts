// Each doubt names its clip, and the flag that settles it.
import { analyzeContacts } from "heelstrike/mark";
import { VectorKeyframeTrack } from "three";
import * as made from "../../scripts/bench/contacts/variants.js";
import { expect, test } from "../support/fixtures.js";
import { keyed, marked, puppet, steps, takeOf } from "../support/takes.js";

const warningsOf = async (take, settings) => (await marked(take, settings)).warnings;
const saying = (pattern) => [expect.stringMatching(pattern)];

test("an up axis that lays the rig down is answered with the right one", async () => {
  for (const names of [[], [made.anonymous]]) {
    const zUp = await takeOf("Walk", ...names, made.rotated(90, 0, 0));
    expect((await warningsOf(zUp))[0]).toMatch(/lies down.*--up z$/);
    expect(await warningsOf(zUp, { up: "z" })).toEqual([]);
    const yUp = await takeOf("Walk", ...names);
    expect((await warningsOf(yUp, { up: "z" }))[0]).toMatch(/with z up.*--up y$/);
  }
});

test("steps in an idle are marked and doubted, until the foot is corrected", async () => {
  const LeftFoot = steps([0, 0], [1, 0, 0.2], [2, 0, 0]);
  const take = puppet(3, { LeftFoot }, "Bored_Idle");
  expect(await warningsOf(take)).toEqual(saying(/"Bored_Idle": it has 2 steps.*--event/));
  expect(await warningsOf(puppet(3, { LeftFoot }, "Fidget"))).toEqual([]);
  const keep = { clips: { Bored_Idle: { contacts: [{ name: "left", phase: 0.3 }] } } };
  expect(await warningsOf(take, { keep })).toEqual([]);
});

test("feet that step in the air are doubted, unless the clip says that it falls", async () => {
  const march = (name) => {
    const raised = (keys) => keys.map(([time, y, z]) => [time, y + 0.3, z]);
    const LeftFoot = raised(steps([0, 0], [0.45, 0, 0, 0.2]));
    const RightFoot = raised(steps([0, 0], [0.95, 0, 0, 0.2]));
    const take = puppet(1, { Hips: [[0, 1.3, 0]], LeftFoot, RightFoot }, name);
    for (const part of take.root.children) part.position.y -= 0.3;
    return marked(take);
  };
  expect(await march("March")).toEqual({
    plants: [],
    warnings: saying(/"March": its feet never reach a floor.*--method band/),
  });
  expect(await march("FallingLoop")).toEqual({ plants: [], warnings: [] });
});

test("legs that swing evenly, with plants that limp, are doubted", async () => {
  const stride = (turn, late) =>
    keyed(1, (time) => {
      const phase = (time + turn) % 1;
      const lead = phase < 0.6 ? 0.3 - phase : -0.3 + 1.5 * (phase - 0.6);
      const up = phase < late ? 0.1 : 0.1 * Math.max(0, Math.min(1, (phase - 0.6) * 20));
      return [up, lead];
    });
  const walk = (late) => puppet(1, { LeftFoot: stride(0.75, 0), RightFoot: stride(0.25, late) });
  expect(await warningsOf(walk(0))).toEqual([]);
  expect(await warningsOf(walk(0.12))).toEqual(saying(/"Puppet": .* limp by 0.1\d s.*--event/));
  expect(await warningsOf(walk(0.12), { expect: 1 })).toEqual(saying(/limp/));
});

test("a movement that is barely a step is doubted, whichever way it is taken", async () => {
  const nudge = (length) => {
    const LeftFoot = [
      [0.8, 0, 0],
      [0.9, 0.02, length / 2],
      [1, 0, length],
    ];
    return marked(puppet(2, { LeftFoot }));
  };
  expect(await nudge(0.05)).toEqual({ plants: [], warnings: [] });
  expect(await nudge(0.09)).toEqual({ plants: [], warnings: saying(/"left" barely moves/) });
  expect((await nudge(0.115)).warnings).toEqual(saying(/"left" barely steps/));
  expect((await nudge(0.2)).warnings).toEqual([]);
});

test("a gait or a landing in which no foot lands is doubted", async () => {
  const still = (name) => warningsOf(puppet(1, {}, name));
  expect(await still("Walk")).toContainEqual(expect.stringMatching(/"left" has no plants/));
  expect(await still("Jump_Land")).toEqual(saying(/suggests a landing.*--event/));
  expect(await still("Wave")).toEqual([]);
});

test("correcting one foot leaves the doubt about the other", async () => {
  const { root, clip } = await takeOf("Walk");
  clip.tracks.push(new VectorKeyframeTrack("LeftUpLeg.position", [0], [0.1, 0.2, 0]));
  const corrected = async (name) => {
    const keep = { clips: { Walk: { contacts: [{ name, phase: 0.25 }] } } };
    return (await analyzeContacts(root, [clip], { keep })).warnings;
  };
  expect(await corrected("right")).toEqual(saying(/foot "left" has 0 plants/));
  expect(await corrected("left")).toEqual([]);
});

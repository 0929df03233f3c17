// Clips as retargeting and motion capture leave them, and moves that are not gaits.
import { analyzeContacts, loadRig, measureContacts } from "heelstrike/mark";
import { Group, NumberKeyframeTrack, Quaternion, Vector3 } from "three";
import * as made from "../../scripts/bench/contacts/variants.js";
import { animate } from "../../scripts/examples/character/gaits.js";
import { GAITS } from "../../scripts/examples/character.js";
import { expect, test } from "../support/fixtures.js";
import { at, marked, puppet, root, takeOf } from "../support/takes.js";

test("a walk that has lost its hips' track lands where it did", async () => {
  const clip = animate("Walk", { ...GAITS.Walk, height: 0.87, bob: 0.045 });
  const take = await made.vary({ root, clip }, made.pinned);
  expect(await marked(take)).toEqual({
    plants: [at("left", 0.25), at("right", 0.75)],
    warnings: [],
  });
});

test("stepped keys land where smooth ones do", async () => {
  for (const [name, rate] of [
    ["Sneak", 15],
    ["Walk", 30],
    ["Sprint", 15],
  ]) {
    const { duration } = GAITS[name];
    expect(await marked(await takeOf(name, made.stepped(rate))), name).toEqual({
      plants: [at("left", 0.25 * duration), at("right", 0.75 * duration)],
      warnings: [],
    });
  }
});

test("a clip file that only ever swims has its feet found, and no plants", async () => {
  const take = await takeOf("Sneak", made.meshless);
  const prone = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 1.5);
  const { values } = take.clip.tracks.find(({ name }) => name === "Hips.quaternion");
  for (let key = 0; key < values.length; key += 4) prone.toArray(values, key);
  const { root, clip } = await made.posed(take);
  const { feet, clips } = await analyzeContacts(root, [clip]);
  expect(feet.map(({ bone }) => bone)).toEqual(["LeftFoot", "RightFoot"]);
  expect(clips[0].contacts).toEqual([]);
});

test("the jump out of a calibration pose on the first frame is no step", async () => {
  const { plants } = await marked(
    puppet(2, {
      LeftFoot: [
        [0, 0.1, 0.5],
        [1 / 120, 0, 0],
        [1, 0, 0],
        [1.2, 0.2, 0.15],
        [1.4, 0, 0.3],
      ],
    }),
  );
  expect(plants).toEqual([at("left", 1.4)]);
});

test("a step that only skims the floor counts, and a slide along it doesn't", async () => {
  const step = (lift) => [
    [0, 0, 0],
    [1, 0, 0],
    [1.15, lift, 0.2],
    [1.3, 0, 0.4],
  ];
  expect((await marked(puppet(3, { LeftFoot: step(0.025) }))).plants).toEqual([at("left", 1.3)]);
  expect((await marked(puppet(3, { LeftFoot: step(0) }))).plants).toEqual([]);
});

test("a captured foot that rests a little off the floor, and wavers, takes no step", async () => {
  const LeftFoot = [0, 0, 0, 0.024, 0.04, 0.024, 0.04, 0.024, 0, 0].map((y, key) => [key, y, 0]);
  expect((await marked(puppet(9, { LeftFoot }))).plants).toEqual([]);
});

test("swaying over planted feet is no gait, and draws no warning", async () => {
  const Hips = [0, 0.4, 0, -0.4, 0].map((z, key) => [key, 1, z]);
  expect(await marked(puppet(4, { Hips }))).toEqual({ plants: [], warnings: [] });
});

test("feet that sweep round in a spin draw no warning", async () => {
  const take = puppet(0.6, { LeftFoot: [[0, 0, 0.3]], RightFoot: [[0, 0, -0.3]] });
  const spinner = Object.assign(take.root, { name: "spinner" });
  take.clip.tracks.push(new NumberKeyframeTrack("spinner.rotation[y]", [0, 0.6], [0, 2 * Math.PI]));
  const spin = await made.vary({ ...take, root: new Group().add(spinner) }, made.moving(0.5));
  expect((await marked(spin)).warnings).toEqual([]);
});

/** The example's walk as a BVH file with Mixamo's names. */
async function mixamoBvh() {
  const text = made.toBvh(await takeOf("Walk")).replace(/(ROOT|JOINT) /g, "$1 mixamorig:");
  return loadRig({ name: "walk.bvh", bytes: new TextEncoder().encode(text) });
}

test("a BVH file plays although its joints' names have colons", async () => {
  const { root, clips } = await mixamoBvh();
  expect(await marked({ root, clip: clips[0] })).toEqual({
    plants: [at("left", 0.25), at("right", 0.75)],
    warnings: [],
  });
});

test("a bone may be named without its prefix, unless that could mean two", async () => {
  const { root, clips } = await mixamoBvh();
  for (const left of ["LeftFoot", "mixamorig:LeftFoot"]) {
    const { feet } = await analyzeContacts(root, clips, { bones: { left } });
    expect(feet).toEqual([{ name: "left", bone: "mixamorigLeftFoot" }]);
  }
  await expect(measureContacts(root, clips, { bones: { left: "Foot" } })).rejects.toMatchObject({
    code: "unknown-bone",
  });
});

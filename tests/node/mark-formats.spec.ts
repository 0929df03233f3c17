// Files that need retargeting, and ones that cannot be measured.
import { analyzeContacts, loadRig, measureContacts } from "heelstrike/mark";
import {
  AnimationClip,
  Bone,
  BoxGeometry,
  Euler,
  Group,
  Mesh,
  NumberKeyframeTrack,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import * as made from "../../scripts/bench/contacts/variants.js";
import { characterGlb } from "../../scripts/examples/character.js";
import { expect, test } from "../support/fixtures.js";
import { at, clips, marked, root, takeOf } from "../support/takes.js";

const WALKED = { plants: [at("left", 0.25), at("right", 0.75)], warnings: [] };
const ROLES = Object.fromEntries([
  ["Hips", "hips"],
  ...["Left", "Right"].flatMap((side) =>
    Object.entries({ UpLeg: "UpperLeg", Leg: "LowerLeg", Foot: "Foot", Toe: "Toes" }).map(
      ([bone, role]) => [side + bone, side.toLowerCase() + role],
    ),
  ),
]);

/** A .glb file, after `edit` has changed its JSON. */
async function edited(name, character, edit) {
  const glb = Buffer.from(await characterGlb(character));
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString("utf8", 20, end));
  edit(json);
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const bytes = Buffer.concat([glb.subarray(0, 20), padded, glb.subarray(end)]);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(padded.length, 12);
  return { name, bytes };
}

/** Gives the humanoid's bones other names, and returns their nodes by role. */
function humanBones({ nodes }, prefix) {
  const found = Object.entries(ROLES).map(([name, role]) => {
    const node = nodes.findIndex((each) => each.name === name);
    nodes[node].name = prefix + role;
    return [role, { node }];
  });
  return Object.fromEntries(found);
}

async function vrm(version) {
  const turned = made.rotated(0, version === 0 ? 180 : 0, 0);
  const take = await takeOf("Idle", made.scaled(0.7), turned);
  return edited("hero.vrm", { root: take.root, clips: [] }, (json) => {
    const bones = humanBones(json, "J_");
    const list = Object.entries(bones).map(([bone, { node }]) => ({ bone, node }));
    json.extensions =
      version === 0
        ? { VRM: { humanoid: { humanBones: list } } }
        : { VRMC_vrm: { humanoid: { humanBones: bones } } };
  });
}

/** The walk on a bare skeleton in centimetres, each of whose bones rests turned another way. */
function twistedWalk(rename = (name) => name) {
  const twist = ({ name, isBone }) =>
    new Quaternion().setFromEuler(
      isBone ? new Euler(name.length, 2, name.charCodeAt(0)) : new Euler(),
    );
  const untwist = (bone) => twist(bone.parent).invert();
  const copy = (bone) => {
    const twisted = Object.assign(new Bone(), { name: rename(bone.name) });
    twisted.position.copy(bone.position).multiplyScalar(100).applyQuaternion(untwist(bone));
    twisted.quaternion.copy(untwist(bone).multiply(twist(bone)));
    for (const child of bone.children) twisted.add(copy(child));
    return twisted;
  };
  const tracks = clips[2].tracks.map(({ name, times, values }) => {
    const [bone, property] = [root.getObjectByName(name.split(".")[0]), name.split(".")[1]];
    const target = `${rename(bone.name)}.${property}`;
    if (property === "position")
      return new VectorKeyframeTrack(
        target,
        times,
        values.map((value) => value * 100),
      );
    const turns = [...times].flatMap((_, key) =>
      untwist(bone)
        .multiply(new Quaternion().fromArray(values, key * 4))
        .multiply(twist(bone))
        .toArray(),
    );
    return new QuaternionKeyframeTrack(target, times, turns);
  });
  const skeleton = new Group().add(copy(root.getObjectByName("Hips")));
  return { root: skeleton, clips: [new AnimationClip("", 1, tracks)] };
}

const vrma = () =>
  edited("Stroll.vrma", twistedWalk(), (json) => {
    json.extensions = { VRMC_vrm_animation: { humanoid: { humanBones: humanBones(json, "A_") } } };
  });

test("a .vrma or a Mixamo clip is retargeted to a VRM of either version", async () => {
  const mixamo = twistedWalk((name) => `mixamorig${name.replace("Toe", "ToeBase")}`);
  for (const version of [0, 1]) {
    for (const file of [await vrma(), await edited("Stroll.glb", mixamo, () => {})]) {
      const { root, clips } = await loadRig([file, await vrm(version)]);
      const {
        feet,
        clips: [{ curves }],
      } = await analyzeContacts(root, clips);
      expect(clips.map(({ name }) => name)).toEqual(["Stroll"]);
      expect(feet.map(({ bone }) => bone)).toEqual(["J_leftFoot", "J_rightFoot"]);
      expect(await marked({ root, clip: clips[0] }), `${version} ${file.name}`).toEqual(WALKED);
      // A standing foot is still only if every joint above it was turned rightly.
      expect(Math.max(...curves[0].speed.slice(70, 190))).toBeLessThan(0.1);
    }
  }
});

test("a .vrma is marked on its own skeleton when there is no character", async () => {
  const { root, clips } = await loadRig(await vrma());
  expect(await marked({ root, clip: clips[0] })).toEqual(WALKED);
});

test("an animal that only morphs is told so, and is not asked for its bones", async () => {
  const bird = Object.assign(new Mesh(new BoxGeometry()), { name: "bird" });
  const flap = new NumberKeyframeTrack("bird.morphTargetInfluences", [0, 1], [0, 1]);
  const { warnings } = await analyzeContacts(bird, [new AnimationClip("Run", 1, [flap])]);
  expect(warnings).toEqual([expect.stringMatching(/"Run" moves only morph targets.*--event/)]);
});

test("a BVH channel that three.js would skip is refused by name", async () => {
  const text = made
    .toBvh(await takeOf("Walk"))
    .replace(/[XYZ]rotation/g, (name) => name.toUpperCase());
  await expect(
    loadRig({ name: "walk.bvh", bytes: new TextEncoder().encode(text) }),
  ).rejects.toMatchObject({
    code: "invalid-rig",
    message: expect.stringMatching(/walk\.bvh.*"ZROTATION"/),
  });
});

test("a track whose values don't match its times is refused by name", async () => {
  const refusal = {
    code: "invalid-rig",
    message: expect.stringMatching(/"Walk": the track Hips\.\w+ has/),
  };
  for (const part of ["input", "output"]) {
    const file = await edited("hero.glb", undefined, ({ animations, accessors }) => {
      accessors[animations[2].samplers[1][part]].count -= 3;
    });
    await expect(loadRig(file), part).rejects.toMatchObject(refusal);
  }
  const { root, clip } = await takeOf("Walk");
  clip.tracks[0].values = clip.tracks[0].values.slice(1);
  await expect(measureContacts(root, [clip])).rejects.toMatchObject(refusal);
});

test("frozen nodes are followed, and left as they were", async () => {
  const take = await takeOf("Walk", made.scaled(2));
  const hips = take.root.getObjectByName("Hips");
  take.root.traverse((object) => {
    object.updateMatrix();
    object.matrixAutoUpdate = false;
  });
  const before = hips.matrix.clone();
  expect(await marked(take)).toEqual(WALKED);
  expect(hips.matrix).toEqual(before);
  expect(new Vector3().setFromMatrixPosition(hips.matrixWorld).y).toBeCloseTo(1.86);
});

import { analyzeContacts, loadRig, measureContacts } from "heelstrike/mark";
import {
  AnimationClip,
  Bone,
  BoxGeometry,
  Group,
  Mesh,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { feetUnderRoot, skimming } from "../../scripts/bench/contacts/loose-feet.js";
import { scoreTake } from "../../scripts/bench/contacts/truth.js";
import * as made from "../../scripts/bench/contacts/variants.js";
import { animate } from "../../scripts/examples/character/gaits.js";
import { buildCharacter, characterGlb, GAITS } from "../../scripts/examples/character.js";
import { expect, test } from "../support/fixtures.js";
import { takeOf } from "../support/takes.js";

const { root, clips } = buildCharacter();
const clipNamed = (name) => clips.find((clip) => clip.name === name);

/** The plants that the gait was built with, give or take `seconds`. */
function label(name, seconds) {
  const { duration, plants } = GAITS[name];
  const tolerance = seconds / duration;
  return {
    name,
    duration,
    loop: true,
    plants: plants.map(({ name, phase }) => ({ foot: name, phase, tolerance })),
  };
}

const VARIANTS = {
  "as built": () => [],
  "with numbered bones": () => [made.anonymous],
  "in centimetres": () => [made.scaled(100)],
  "at a thousandth of the size": () => [made.scaled(0.001)],
  mirrored: () => [made.mirrored],
  "at half speed": () => [made.retimed(2)],
  "with root motion": (gait) => [made.moving(gait.speed)],
  "with three strides": () => [made.repeated(3)],
  "on a tilted floor": () => [made.rotated(-6, 40, 3)],
  "with Z up": () => [made.zUp],
  "far above the origin": () => [made.raised(10)],
  "with no mesh and no names": () => [made.meshless, made.anonymous],
  "with keys from frame 1": () => [made.fromFrameOne],
  "with root motion and keys from frame 1": (gait) => [made.moving(gait.speed), made.fromFrameOne],
  "with no closing key": () => [made.unclosed],
  "with a swing that skims the floor": () => [skimming(0.93)],
  "with its feet under the root": () => [feetUnderRoot],
  "with hands named like feet": () => [made.misnamed],
  "with both of those": () => [feetUnderRoot, made.misnamed],
  "as BVH": () => [made.throughBvh],
  "as jittery, tilted, travelling motion capture": (gait) => [
    made.jittered(0.2),
    made.repeated(4),
    made.moving(gait.speed),
    made.rotated(3, 70, 0),
    made.throughBvh,
  ],
};

for (const [title, variants] of Object.entries(VARIANTS)) {
  test(`the example character's plants are found ${title}`, async () => {
    for (const [name, gait] of Object.entries(GAITS)) {
      const take = await takeOf(name, ...variants(gait));
      const { right, errors, warnings } = await scoreTake(label(name, 0.025), take);
      expect(right, `${name}: ${errors}`).toBe(true);
      expect(warnings, name).toEqual([]);
    }
  });
}

async function plantsOf(take, settings = {}) {
  const { clips } = await analyzeContacts(take.root, [take.clip], settings);
  return clips[0].contacts.map(({ name, phase }) => [name, Math.round(phase * 20) / 20]);
}

const WALKED = [
  ["left", 0.25],
  ["right", 0.75],
];

test("a walk round a circle has its plants", async () => {
  const walker = await made.vary({ root, clip: clipNamed("Walk") });
  walker.root.position.x = 2;
  const pivot = Object.assign(new Group().add(walker.root), { name: "pivot" });
  const turned = new Quaternion().setFromAxisAngle(new Vector3(0, -1, 0), GAITS.Walk.speed / 2);
  walker.clip.tracks.push(
    new QuaternionKeyframeTrack("pivot.quaternion", [0, 1], [0, 0, 0, 1, ...turned.toArray()]),
  );
  expect(await plantsOf({ ...walker, root: new Group().add(pivot) })).toEqual(WALKED);
});

test("marching on the spot and walking backwards have theirs", async () => {
  for (const [speed, reach] of [
    [0, 0],
    [-0.6, -0.2],
  ]) {
    const stride = { ...GAITS.Sneak.stride, reach, strike: 0, push: 0 };
    expect(
      await plantsOf({ root, clip: animate("Other", { ...GAITS.Sneak, speed, stride }) }),
    ).toEqual(WALKED);
  }
});

test("stairs have a plant on each tread, up or down, on the spot or not", async () => {
  for (const rise of [0.18, -0.18]) {
    for (const onTheSpot of [false, true]) {
      const rig = new Group();
      // Each key is a time, then the treads climbed and the height over them.
      const part = (name, x, keys) => {
        rig.add(Object.assign(new Mesh(new BoxGeometry(0.1, 0.05, 0.25)), { name }));
        const path = keys.flatMap(([time, treads, over]) => {
          const along = treads - (onTheSpot ? 2 * time : 0);
          return [x, along * rise + over, along * 0.3];
        });
        rig.getObjectByName(name).position.fromArray(path);
        return new VectorKeyframeTrack(
          `${name}.position`,
          keys.map(([time]) => time),
          path,
        );
      };
      const foot = (name, x, lifts, from) =>
        part(name, x, [
          [0, from, 0],
          [lifts, from, 0],
          [lifts + 0.2, from + 1, 0.25],
          [lifts + 0.35, from + 2, 0],
          [1, from + 2, 0],
        ]);
      const tracks = [
        part("Hips", 0, [
          [0, 0, 0.9],
          [1, 2, 0.9],
        ]),
        foot("A", 0.1, 0.05, -0.5),
        foot("B", -0.1, 0.55, 0.5),
      ];
      const take = { root: rig, clip: new AnimationClip("Stairs", 1, tracks) };
      const plants = await plantsOf(take, { bones: { left: "A", right: "B" } });
      expect(plants, `${rise} ${onTheSpot}`).toEqual([
        ["left", 0.4],
        ["right", 0.9],
      ]);
    }
  }
});

test("feet that only tap the floor land, and the same kicks in water or in a fall don't", async () => {
  const stride = { stance: 0.01, reach: 0, lift: 0.15, strike: 0, push: 0 };
  const clip = animate("Kick", { ...GAITS.Sneak, speed: 0, stride });
  const { contacts } = (await measureContacts(root, [clip])).clips.Kick;
  expect(contacts.map(({ phase }) => phase)).toEqual([
    expect.closeTo(0.25, 1),
    expect.closeTo(0.75, 1),
  ]);
  const [hips] = clip.tracks;
  const standing = hips.values;
  // The first sways through the rig's own floor, as treading water does.
  for (const [depth, sinking] of [
    [0.15, 0],
    [5, 0],
    [5, -1],
  ]) {
    hips.values = standing.map((value, index) => (index % 3 === 1 ? value - depth : value));
    expect(await plantsOf(await made.vary({ root, clip }, made.moving(0, sinking)))).toEqual([]);
  }
});

test("the whole foot is found when each bone holds a copy, as in an FBX file of two meshes", async () => {
  const take = await made.vary({ root, clip: clipNamed("Walk") });
  const { skeleton } = take.root.getObjectByName("Body");
  skeleton.bones = skeleton.bones.map((bone) => {
    const copy = Object.assign(new Bone(), { name: bone.name });
    bone.add(copy);
    return copy;
  });
  expect(await measureContacts(take.root, [take.clip])).toEqual(
    await measureContacts(root, [take.clip]),
  );
});

test("a plant on the seam counts once, whether or not the loop has its last frame", async () => {
  const walk = await made.vary({ root, clip: clipNamed("Walk") }, made.repeated(2));
  for (const length of [1, 1 - 1 / 30]) {
    for (const start of [0.24, 0.25, 0.26]) {
      const tracks = walk.clip.tracks.map((track) => track.clone().shift(-start));
      const plants = await plantsOf({ root, clip: new AnimationClip("Walk", length, tracks) });
      expect(plants.map(([name]) => name).sort(), `${length} s from ${start}`).toEqual([
        "left",
        "right",
      ]);
    }
  }
});

test("a clip that does not loop has no plant for the foot that it starts on", async () => {
  const clip = new AnimationClip("Start", 0.6, clipNamed("Walk").tracks);
  const [report] = (await analyzeContacts(root, [clip])).clips;
  expect(report).toMatchObject({ loop: false, contacts: [{ name: "left" }] });
});

test("a foot that swings but never lands is warned of, and expect makes it an error", async () => {
  const clip = clipNamed("Walk").clone();
  clip.tracks.push(new VectorKeyframeTrack("LeftUpLeg.position", [0], [0.1, 0.2, 0]));
  const { warnings } = await analyzeContacts(root, [clip]);
  expect(warnings).toEqual([
    expect.stringContaining('clip "Walk": foot "left" has 0 plants, but its motion shows 1 stride'),
  ]);
  await expect(measureContacts(root, [clip], { expect: 1 })).rejects.toMatchObject({
    code: "unexpected-count",
  });
  expect((await analyzeContacts(root, clips)).warnings).toEqual([]);
});

test("a strike is marked at a bone's peak speed or full reach", async () => {
  const times = [0, 0.3, 0.4, 0.5, 0.7, 0.75, 1];
  const reach = [0, 0.02, 0.4, 0.5, 0.5, 0.1, 0].flatMap((z) => [0, -0.24, z]);
  const punch = new AnimationClip("Punch", 1, [
    new VectorKeyframeTrack("RightHand.position", times, reach),
  ]);
  const strikes = [
    { name: "swish", bone: "RightHand" },
    { name: "hit", bone: "RightHand", at: "reach" },
  ];
  const markup = await measureContacts(root, [punch, clipNamed("Idle")], { strikes });
  const [swish, hit] = markup.clips.Punch.contacts;
  expect(swish.phase).toBeGreaterThan(0.3);
  expect(swish.phase).toBeLessThan(0.4);
  expect(hit).toMatchObject({ name: "hit", bone: "RightHand", phase: expect.closeTo(0.5, 1) });
  expect(markup.clips.Idle.contacts).toEqual([]);
  const again = await analyzeContacts(root, [punch], { keep: markup, strikes: strikes.slice(1) });
  expect(again.warnings).toEqual([expect.stringContaining('no longer has "swish"')]);
});

test("the band method marks where the named bone enters the bottom of its travel", async () => {
  const dip = new VectorKeyframeTrack("Hips.position", [0, 0.5, 1], [0, 2, 0, 0, 1, 0, 0, 2, 0]);
  const settings = { method: "band", bones: { thud: "LeftFoot" } };
  const markup = await measureContacts(root, [new AnimationClip("Dip", 1, [dip])], settings);
  expect(markup.clips.Dip.contacts).toEqual([
    {
      name: "thud",
      bone: "LeftFoot",
      phase: expect.closeTo(0.477, 2),
      strength: expect.any(Number),
    },
  ]);
});

test("measuring leaves the rig as it was", async () => {
  const rig = await loadRig({ name: "hiker.glb", bytes: await characterGlb() });
  rig.root.updateMatrixWorld(true);
  const before = JSON.stringify(rig.root.toJSON().object);
  await measureContacts(rig.root, rig.clips);
  expect(JSON.stringify(rig.root.toJSON().object)).toBe(before);
});

test("odd rigs and clips give an answer or a clear error, never a crash", async () => {
  const still = new AnimationClip("Still", 0, []);
  expect((await analyzeContacts(new Group(), [still])).warnings).toEqual([
    expect.stringContaining("no feet"),
  ]);
  expect((await measureContacts(root, [])).clips).toEqual({});
  const flat = await made.vary({ root, clip: clipNamed("Walk") }, made.scaled(0));
  expect(await plantsOf(flat)).toEqual([]);
  const moved = (name, duration, y) =>
    new AnimationClip("Odd", duration, [
      new VectorKeyframeTrack(`${name}.position`, [0], [0, y, 0]),
    ]);
  expect((await analyzeContacts(root, [moved("Nobody", 1, 0)])).warnings.join()).toContain(
    "moves no bone",
  );
  for (const duration of [1e-9, Number.MIN_VALUE]) {
    expect(await plantsOf({ root, clip: moved("Hips", duration, 1) })).toEqual([]);
  }
  const refusals = [
    [[moved("Hips", 1, Number.NaN)], {}, "invalid-rig"],
    [[moved("Hips", 1e6, 1)], {}, "too-long"],
    [[still, still], {}, "duplicate-clip"],
    [clips, { bones: { left: "Flipper" } }, "unknown-bone"],
    [clips, { clips: ["Moonwalk"] }, "unknown-clip"],
    [clips, { up: "w" }, "invalid-option"],
    [clips, { bone: {} }, "invalid-option"],
  ];
  for (const [given, settings, code] of refusals) {
    await expect(measureContacts(root, given, settings), code).rejects.toMatchObject({ code });
  }
});

// What is a step, when it lands and how hard: seams, skims, stairs, shuffles, glitches and falls.
import { analyzeContacts, formatMarkup, measureContacts } from "heelstrike/mark";
import {
  AnimationClip,
  Bone,
  BoxGeometry,
  Group,
  MathUtils,
  Mesh,
  VectorKeyframeTrack,
} from "three";
import * as made from "../../scripts/bench/contacts/variants.js";
import { expect, test } from "../support/fixtures.js";
import { at, clips, keyed, marked, puppet, root, steps, takeOf } from "../support/takes.js";

test("a pose held until the first key is no stance, however late that key is", async () => {
  for (const first of [1 / 30, 1 / 12, 2]) {
    // It opens with the left foot just over the floor, at the fastest of its swing.
    const take = puppet(1, {
      Hips: keyed(1, (time) => [1, time]),
      LeftFoot: [
        [0, 0.02, 0],
        [0.2, 0.06, 0.45],
        [0.25, 0, 0.5],
        [0.75, 0, 0.5],
        [1, 0.02, 1],
      ],
      RightFoot: steps([0, 0], [0.75, 0, 1]),
    });
    for (const track of take.clip.tracks) track.shift(first);
    take.clip.resetDuration();
    const { plants } = await marked(take);
    expect(plants, `${first}`).toEqual([at("left", first + 0.245), at("right", first + 0.745)]);
  }
});

test("a plant in the gap of a loop with no closing key is on its seam", async () => {
  for (const name of ["Walk", "Sprint"]) {
    for (const lead of [0, 1 / 30]) {
      const take = await takeOf(name, made.repeated(2));
      const cycle = take.clip.duration / 2;
      const start = cycle / 4 + 0.01;
      for (const track of take.clip.tracks) {
        track.trim(start, start + cycle - 1 / 30).shift(lead - track.times[0]);
      }
      take.clip.resetDuration();
      const { plants, warnings } = await marked(take);
      expect(plants, name).toEqual([at("left", 0), at("right", lead + cycle / 2 - 0.015)]);
      expect(warnings).toEqual([]);
    }
  }
});

test("a sole that skims in lands where it stops, and one that slides on, where it strikes", async () => {
  const landing = async (...keys) => {
    const LeftFoot = [[0, 0, 0], [1, 0, 0], [1.15, 0.1, 0.3], ...keys];
    return (await marked(puppet(3, { LeftFoot }))).plants;
  };
  expect(await landing([1.25, 0.002, 0.6], [1.38, 0, 1])).toEqual([at("left", 1.385)]);
  const [[, slid]] = await landing([1.25, 0, 0.7], [1.7, 0, 0.9]);
  expect(slid).toBeLessThan(1.35);
});

test("stairs that go up and down again have each plant, with or without their travel", async () => {
  for (const speed of [0, 0.3]) {
    const keys = {
      Hips: [
        [0, 1, 0],
        [0.8, 1, 0],
        [2.8, 1.6, 0.9],
        [3.4, 1.6, 1],
        [5.4, 1, 1.8],
        [6, 1, 1.8],
      ],
      LeftFoot: steps([0, 0], [1, 0.2, 0.3], [2.4, 0.6, 0.9], [3.8, 0.4, 1.2], [5.2, 0, 1.8]),
      RightFoot: steps([0, 0], [1.7, 0.4, 0.6], [3.1, 0.6, 0.9], [4.5, 0.2, 1.5], [5.8, 0, 1.8]),
    };
    for (const [name, own] of Object.entries(keys)) {
      const whole = [...own, [6.2, ...own.at(-1).slice(1)]];
      keys[name] = whole.map(([time, y, z]) => [time, y, z - speed * time]);
    }
    expect(await marked(puppet(6.2, keys)), `${speed}`).toEqual({
      plants: [1, 1.7, 2.4, 3.1, 3.8, 4.5, 5.2, 5.8].map((time, step) =>
        at(step % 2 ? "right" : "left", time - 0.005),
      ),
      warnings: [],
    });
  }
});

test("a foot that is held in the air lands only when it comes down", async () => {
  const LeftFoot = [
    [0, 0, 0],
    [1, 0, 0],
    [1.2, 0.4, 0.2],
    [1.3, 0.3, 0.3],
    [2, 0.3, 0.3],
  ];
  LeftFoot.push([2.3, 0, 0.6]);
  expect((await marked(puppet(3, { LeftFoot }))).plants).toEqual([at("left", 2.3)]);
});

test("the low, short steps of a shuffle count", async () => {
  const take = puppet(3, {
    LeftFoot: [
      [0.7, 0, 0],
      [0.85, 0.02, 0.07],
      [1, 0, 0.15],
    ],
    RightFoot: [
      [1.7, 0, 0],
      [1.85, 0.015, -0.1],
      [2, 0, -0.2],
    ],
  });
  const { plants } = await marked(take);
  expect(plants).toEqual([at("left", 1), at("right", 2)]);
});

test("a marker's glitch, a drifting capture and a calibration that blends out are no steps", async () => {
  for (const LeftFoot of [
    [
      [0, 0, 0],
      [1, 0, 0],
      [1.02, 0.06, 0.15],
      [1.04, 0, 0.01],
    ],
    [
      [0, 0, 0],
      [0.2, 0, 0],
      [1.5, 0.06, 0],
      [2.8, 0, 0],
    ],
    [
      [0, 0.1, 0.9],
      [0.1, 0, 0],
    ],
  ]) {
    expect((await marked(puppet(3, { LeftFoot }))).plants, `${LeftFoot}`).toEqual([]);
  }
});

test("legs that dangle through a falling loop never land, at any height", async () => {
  for (const height of [-0.1, 0.03, 0.3]) {
    const dangling = (turn) =>
      keyed(2, (time) => {
        const angle = Math.PI * time + turn;
        return [height + 0.15 + 0.15 * Math.sin(angle), 0.05 * Math.cos(angle)];
      });
    const take = puppet(2, { LeftFoot: dangling(0), RightFoot: dangling(Math.PI) });
    for (const foot of take.root.children.slice(1)) foot.position.y = 0;
    expect((await marked(take)).plants, `${height}`).toEqual([]);
  }
});

test("six legs under a body that lies on the floor are found, and numbered from the front", async () => {
  const joint = (parent, name, x, y, z) => {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(x, y, z);
    parent.add(bone.add(new Mesh(new BoxGeometry(0.04, 0.04, 0.04))));
    return bone;
  };
  const bug = new Group();
  const body = joint(bug, "body", 0, 0.06, 0);
  const chest = joint(body, "chest", 0, -0.02, 0.1);
  joint(joint(body, "belly", 0, -0.02, -0.2), "sting", 0, 0, -0.2);
  const tracks = [];
  const expected = {};
  for (const [side, x] of Object.entries({ left: 1, right: -1 })) {
    const anchor = joint(chest, `anchor_${side[0]}`, 0.03 * x, 0, 0);
    [0.5, 0, -0.5].forEach((z, row) => {
      const knee = joint(anchor, `k${row}_${side[0]}`, 0.4 * x, 0.5, z / 2);
      const { name } = joint(knee, `t${row}_${side[0]}`, 0.4 * x, -0.52, z / 2);
      const lands = (row + (x > 0)) % 2 ? 0.45 : 0.95;
      const keys = [...steps([0, 0], [lands, 0, 0.4]), [1, 0, 0.4]];
      const path = keys.flatMap(([time, y, on]) => [0.4 * x, y - 0.52, z / 2 + on - 0.4 * time]);
      tracks.push(
        new VectorKeyframeTrack(
          `${name}.position`,
          keys.map(([time]) => time),
          path,
        ),
      );
      expected[side + (row + 1)] = [name, expect.closeTo(lands, 1)];
    });
  }
  const { contacts } = (await measureContacts(bug, [new AnimationClip("Walk", 1, tracks)])).clips
    .Walk;
  expect(contacts).toHaveLength(6);
  expect(
    Object.fromEntries(contacts.map(({ name, bone, phase }) => [name, [bone, phase]])),
  ).toEqual(expected);
});

test("strength rises from a sneak to a walk, a sprint and a jump's landing, at any size", async () => {
  const arc = (time) => Math.max(0, 4.9 * (time - 0.3) * (1 - time));
  const leap = keyed(1.5, (time) => [0.93 + arc(time), 0]);
  const hips = leap.flatMap(([, y]) => [0, y, 0]);
  const times = leap.map(([time]) => time);
  const jump = new AnimationClip("Jump", 1.5, [
    new VectorKeyframeTrack("Hips.position", times, hips),
  ]);
  const strengthsOf = async (rig) => {
    const markup = await measureContacts(rig, [...clips, jump]);
    return ["Sneak", "Walk", "Sprint", "Jump"].map((name) =>
      markup.clips[name].contacts.map(({ strength }) => strength),
    );
  };
  const strengths = await strengthsOf(root);
  let weaker = 0;
  for (const [left, right] of strengths) {
    expect(left).toBeGreaterThan(weaker + 0.05);
    expect(right).toBeCloseTo(left, 1);
    weaker = left;
  }
  expect(weaker).toBeLessThanOrEqual(1);
  const giant = await takeOf("Walk", made.scaled(100));
  expect((await strengthsOf(giant.root)).flat()).toEqual(
    strengths.flat().map((each) => expect.closeTo(each, 2)),
  );
});

test("strength is written, and a hand-written one is kept, or refused when out of range", async () => {
  const keep = (strength) => ({
    clips: { Walk: { contacts: [{ name: "left", phase: 0.3, strength }] } },
  });
  const { markup } = await analyzeContacts(root, clips, { keep: keep(0.125), clips: ["Walk"] });
  expect(JSON.parse(formatMarkup(markup, { format: "json" })).clips.Walk.contacts).toEqual([
    { name: "left", phase: 0.3, strength: 0.125 },
    expect.objectContaining({ name: "right", strength: expect.any(Number) }),
  ]);
  await expect(measureContacts(root, clips, { keep: keep(2) })).rejects.toThrow(/strength/);
});

test("random motion of any length gives phases and strengths from 0 to 1", async () => {
  MathUtils.seededRandom(3);
  const pick = (...choices) => choices[Math.floor(MathUtils.seededRandom() * choices.length)];
  let found = 0;
  for (let round = 0; round < 150; round++) {
    const duration = pick(1e-300, 1e-6, 0.02, 0.3, 1, 1, 3, 3);
    const [size, first] = [pick(0, 1e-9, 0.3, 1, 1, 1e15), pick(0, 0, 0.5, 1, 2) * duration];
    const path = (height) => {
      const keys = Array.from({ length: pick(1, 2, 6, 20) }, (_, key) => key).map((key, _, all) => [
        first + ((duration - Math.min(first, duration)) * key) / all.length,
        height + size * pick(0, 0, 0, 0.02, 0.3, -0.2),
        size * pick(0, 0, 0.1, 1),
      ]);
      return pick(keys, [...keys, [Math.max(first, duration), ...keys[0].slice(1)]]);
    };
    const take = puppet(duration, { Hips: path(1), LeftFoot: path(0), RightFoot: path(0) }, "Walk");
    const settings = { method: pick("sole", "sole", "band"), up: pick("y", "y", "y", "-z") };
    const { clips } = await measureContacts(take.root, [take.clip], settings);
    for (const { phase, strength } of clips.Walk.contacts) {
      found++;
      expect(
        [phase, strength].every((value) => value >= 0 && value <= 1),
        `${round}`,
      ).toBe(true);
    }
  }
  expect(found).toBeGreaterThan(20);
});

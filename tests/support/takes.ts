// Small rigs and clips for the tests of marking.
import { analyzeContacts } from "heelstrike/mark";
import { AnimationClip, BoxGeometry, Group, Mesh, VectorKeyframeTrack } from "three";
import * as made from "../../scripts/bench/contacts/variants.js";
import { buildCharacter } from "../../scripts/examples/character.js";
import { expect } from "./fixtures.js";

export const { root, clips } = buildCharacter();
const FEET = { left: "LeftFoot", right: "RightFoot" };
export const takeOf = (name, ...variants) =>
  made.vary({ root, clip: clips.find((clip) => clip.name === name), feet: FEET }, ...variants);

export async function marked(take, settings = {}) {
  const { clips, warnings } = await analyzeContacts(take.root, [take.clip], settings);
  const plants = clips[0].contacts.map(({ name, phase }) => [name, phase * take.clip.duration]);
  return { plants, warnings };
}

/** Within 25 ms. */
export const at = (name, seconds) => [name, expect.closeTo(seconds, -Math.log10(0.05))];

/** Three boxes. Each key is a time, a height and a distance forwards. */
export function puppet(duration, keys, name = "Puppet") {
  const root = new Group();
  const tracks = Object.entries({ Hips: 0, LeftFoot: 0.1, RightFoot: -0.1 }).map(([name, x]) => {
    const own = keys[name] ?? [[0, name === "Hips" ? 1 : 0, 0]];
    const path = own.flatMap(([, y, z]) => [x, y, z]);
    const box = new Mesh(new BoxGeometry(0.1, 0.05, 0.25).translate(0, 0.025, 0));
    root.add(Object.assign(box, { name }));
    box.position.fromArray(path);
    const times = own.map(([time]) => time);
    return new VectorKeyframeTrack(`${name}.position`, times, path);
  });
  return { root, clip: new AnimationClip(name, duration, tracks) };
}

/** Keys for `puppet`, 60 a second, from a function of time that gives a height and a distance. */
export function keyed(duration, place) {
  const times = Array.from({ length: Math.round(duration * 60) + 1 }, (_, key) => key / 60);
  return times.map((time) => [time, ...place(time)]);
}

/** A foot that starts at `from`, and makes each step: `[lands, level, distance, lift]`, in 0.4 s. */
export function steps(from, ...list) {
  const keys = [[0, ...from]];
  for (const [lands, y, z, lift = 0.08] of list) {
    const [, y0, z0] = keys.at(-1);
    const top = Math.max(y, y0) + lift;
    keys.push([lands - 0.4, y0, z0], [lands - 0.25, top, 0.7 * z0 + 0.3 * z]);
    keys.push([lands - 0.08, y + lift / 2, 0.1 * z0 + 0.9 * z], [lands, y, z]);
  }
  return keys;
}

// Variants that take the feet off their legs, so that they can be moved alone.
import { analyzeContacts, type ContactCurve } from "heelstrike/mark";
import {
  AnimationMixer,
  Group,
  MathUtils,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import type { Take, Variant } from "./variants.js";

const KEYS_A_SECOND = 120;

/** The feet hang from the root with their motion baked, as IK feet do. */
export const feetUnderRoot: Variant = (take) => loosened(take, () => 0);

/**
 * Each foot skims the floor while it swings fast, and lands as it did. `leg` is the hips' height.
 */
export function skimming(leg: number): Variant {
  return async (take) => {
    const { clips } = await analyzeContacts(take.root, [take.clip], { bones: take.feet });
    const dips = new Map(clips[0]?.curves.map((curve) => [curve.bone, dipsOf(curve)]));
    return loosened(take, (bone, phase) => {
      const dip = dips.get(bone) ?? [0];
      return leg * (dip[Math.round(phase * (dip.length - 1))] ?? 0);
    });
  };
}

/** In legs: down to a fifth of its height, wherever it is well above a grip's speed. */
function dipsOf({ height, speed }: ContactCurve): number[] {
  const fastest = Math.max(1, ...speed);
  const swinging = (at: number) => MathUtils.smoothstep((speed[at] ?? 0) / fastest, 0.25, 0.5);
  return height.map((over, at) => 0.8 * Math.max(0, over) * swinging(at));
}

function loosened(take: Take, dip: (bone: string, phase: number) => number): Take {
  const { clip } = take;
  const root = new Group().add(take.root);
  const frames = Math.round(clip.duration * KEYS_A_SECOND);
  const times = Array.from({ length: frames + 1 }, (_, frame) => (clip.duration * frame) / frames);
  // A track that starts late goes on doing so.
  const first = Math.min(...clip.tracks.map((track) => track.times[0] ?? 0));
  const keyed = [first, ...times.filter((time) => time > first + 1e-4)];
  const feet = Object.values(take.feet ?? {}).map((name) => ({
    bone: root.getObjectByName(name) as Object3D,
    places: [] as number[],
    turns: [] as number[],
  }));

  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).play();
  for (const time of keyed) {
    action.time = time;
    mixer.update(0);
    for (const { bone, places, turns } of feet) {
      const { x, y, z } = bone.getWorldPosition(new Vector3());
      places.push(x, y - dip(bone.name, time / clip.duration), z);
      turns.push(...bone.getWorldQuaternion(new Quaternion()).toArray());
    }
  }
  action.stop();

  for (const { bone, places, turns } of feet) {
    root.attach(bone);
    clip.tracks = clip.tracks.filter(({ name }) => !name.startsWith(`${bone.name}.`));
    clip.tracks.push(
      new VectorKeyframeTrack(`${bone.name}.position`, keyed, places),
      new QuaternionKeyframeTrack(`${bone.name}.quaternion`, keyed, turns),
    );
  }
  return { ...take, root };
}

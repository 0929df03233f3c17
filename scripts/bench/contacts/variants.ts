// A rig as it might have come from another tool or another animator. Each keeps the plants' phases.
import type { MarkSettings } from "heelstrike/mark";
import { loadRig } from "heelstrike/mark";
import {
  AnimationClip,
  AnimationMixer,
  type Bone,
  Euler,
  Group,
  InterpolateDiscrete,
  type KeyframeTrack,
  MathUtils,
  type Mesh,
  type Object3D,
  Quaternion,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export interface Take {
  root: Object3D;
  clip: AnimationClip;
  settings?: MarkSettings;
  /** How many times the original clip is in it. */
  strides?: number;
  /** Where a phase of the original clip now is. */
  rephase?: (phase: number) => number;
  /** The bone of each labelled foot. */
  feet?: Record<string, string>;
}

export type Variant = (take: Take) => Take | Promise<Take>;

export async function vary(take: Take, ...variants: Variant[]): Promise<Take> {
  let varied = { ...take, root: clone(take.root), clip: take.clip.clone() };
  for (const variant of variants) varied = await variant(varied);
  return varied;
}

/** Puts the rig under a node that `place` moves, under a root that stays at the origin. */
function placed(place: (holder: Object3D) => void): Variant {
  return (take) => {
    const holder = new Group().add(take.root);
    place(holder);
    return { ...take, root: new Group().add(holder) };
  };
}

export const scaled = (factor: number) => placed((holder) => holder.scale.setScalar(factor));
export const raised = (height: number) => placed((holder) => holder.position.setY(height));
export const mirrored = placed((holder) => holder.scale.setZ(-1));

/** Degrees about x, y and z. */
export const rotated = (x: number, y: number, z: number) =>
  placed((holder) =>
    holder.rotation.set(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z)),
  );

export const zUp: Variant = async (take) => ({
  ...(await rotated(90, 0, 0)(take)),
  settings: { up: "z" },
});

export function moving(forwards: number, upwards = 0): Variant {
  return (take) => {
    const { duration, tracks } = take.clip;
    const mover = new Group().add(take.root);
    mover.name = "mover";
    const end = [0, upwards * duration, forwards * duration];
    tracks.push(new VectorKeyframeTrack("mover.position", [0, duration], [0, 0, 0, ...end]));
    return { ...take, root: new Group().add(mover) };
  };
}

export function repeated(strides: number): Variant {
  return (take) => ({ ...take, strides, clip: resampled(take.clip, 120, strides) });
}

export function retimed(factor: number): Variant {
  return (take) => {
    for (const track of take.clip.tracks) track.scale(factor);
    take.clip.duration *= factor;
    return take;
  };
}

const FRAME = 1 / 30;

/** As Blender writes it: the first key is at frame 1, and three.js holds that pose until then. */
export const fromFrameOne: Variant = (take) => {
  const { duration, tracks } = take.clip;
  for (const track of tracks) track.shift(FRAME);
  take.clip.duration += FRAME;
  const { rephase = (phase) => phase } = take;
  return { ...take, rephase: (phase) => (rephase(phase) * duration + FRAME) / (duration + FRAME) };
};

/** A loop that ends one frame short of its first pose. */
export const unclosed: Variant = (take) => {
  const { duration } = take.clip;
  take.clip.duration -= FRAME;
  return { ...take, rephase: (phase) => Math.min(1, (phase * duration) / (duration - FRAME)) };
};

export const meshless: Variant = (take) => {
  take.root.traverse((object) => {
    (object as Mesh).geometry &&= (object as Mesh).geometry.clone().deleteAttribute("position");
  });
  return take;
};

/** Keeps only the rotations, as retargeting often does. */
export const pinned: Variant = (take) => {
  take.clip.tracks = take.clip.tracks.filter(({ name }) => !name.endsWith(".position"));
  return take;
};

/** The hips keep their height and lose their travel, as when a game moves the character itself. */
export const travelRemoved: Variant = (take) => {
  const { values = [] } = take.clip.tracks.find(({ name }) => name.endsWith(".position")) ?? {};
  for (let at = 0; at < values.length; at++) if (at % 3 !== 1) values[at] = 0;
  return take;
};

/** Rests in the clip's first pose, as a file of one clip often does. */
export const posed: Variant = (take) => {
  const mixer = new AnimationMixer(take.root);
  mixer.clipAction(take.clip).play();
  mixer.update(0);
  return take;
};

/** Jumps from pose to pose, `rate` times a second. */
export function stepped(rate: number): Variant {
  return (take) => {
    const clip = resampled(take.clip, rate, 1);
    for (const track of clip.tracks) track.setInterpolation(InterpolateDiscrete);
    return { ...take, clip };
  };
}

function renamed(rename: (name: string, index: number) => string): Variant {
  return (take) => {
    const names = new Map<string, string>();
    take.root.traverse((object) => {
      if (!names.has(object.name)) names.set(object.name, rename(object.name, names.size));
      object.name = names.get(object.name) ?? "";
    });
    for (const track of take.clip.tracks)
      track.name = track.name.replace(/^[^.]*/, (name) => names.get(name) ?? name);
    return take;
  };
}

export const anonymous = renamed((_, index) => `n${index}`);

/** Hands and ears are called feet, and nothing on the legs is. */
export const misnamed = renamed((name, index) => {
  const plain = name.replace(/foot|feet|ankle|paw|hoof|toe|leg/gi, "Part");
  return `n${index}_${plain.replace(/hand|(?<![a-z])ear/gi, "Foot")}`;
});

/** Turns every joint at random by up to `degrees` on each of 60 frames a second, as mocap does. */
export function jittered(degrees: number): Variant {
  return (take) => {
    const clip = resampled(take.clip, 60, 1);
    MathUtils.seededRandom(7);
    const angle = () => MathUtils.degToRad(degrees * (2 * MathUtils.seededRandom() - 1));
    for (const { name, values } of clip.tracks) {
      for (let at = 0; name.endsWith(".quaternion") && at < values.length; at += 4) {
        const noise = new Quaternion().setFromEuler(new Euler(angle(), angle(), angle()));
        values.set(new Quaternion().fromArray(values, at).multiply(noise).toArray(), at);
      }
    }
    return { ...take, clip };
  };
}

/** Writes the skeleton and its motion as a BVH file, and loads that. */
export const throughBvh: Variant = async (take) => {
  const bytes = new TextEncoder().encode(toBvh(take));
  const { root, clips } = await loadRig({ name: "take.bvh", bytes });
  return { ...take, root, clip: clips[0] as AnimationClip };
};

/** In centimetres at 60 frames a second, with no joint rotated in the rest pose. */
export function toBvh({ root, clip }: Take): string {
  root.updateMatrixWorld(true);
  const place = (bone: Object3D) => bone.getWorldPosition(new Vector3()).multiplyScalar(100);
  const turn = (bone: Object3D) => bone.getWorldQuaternion(new Quaternion());
  const joints: { bone: Object3D; unturn: Quaternion }[] = [];
  const describe = (bone: Object3D, parent?: Object3D): string => {
    joints.push({ bone, unturn: turn(bone).invert() });
    const offset = parent ? place(bone).sub(place(parent)) : new Vector3();
    const children = bone.children.filter((child) => (child as Bone).isBone);
    return [
      `${parent ? "JOINT" : "ROOT"} ${bone.name}\n{\nOFFSET ${offset.toArray().join(" ")}`,
      `CHANNELS ${parent ? 3 : "6 Xposition Yposition Zposition"} Zrotation Xrotation Yrotation`,
      ...children.map((child) => describe(child, bone)),
      children.length > 0 ? "}" : "End Site\n{\nOFFSET 0 0 0\n}\n}",
    ].join("\n");
  };
  let hips = root.getObjectByProperty("isBone", true) as Object3D;
  while (hips.children.length === 1) hips = hips.children[0] as Object3D;
  const hierarchy = describe(hips);

  const frames = Math.round(clip.duration * 60);
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).play();
  const lines = Array.from({ length: frames + 1 }, (_, frame) => {
    action.time = (clip.duration * frame) / frames;
    mixer.update(0);
    const turns = new Map(joints.map(({ bone, unturn }) => [bone, turn(bone).multiply(unturn)]));
    const angles = [...turns].flatMap(([bone, world]) => {
      const parent = turns.get(bone.parent as Object3D)?.clone() ?? new Quaternion();
      const { x, y, z } = new Euler().setFromQuaternion(parent.invert().multiply(world), "ZXY");
      return [z, x, y].map(MathUtils.radToDeg);
    });
    return [...place(hips).toArray(), ...angles].map((value) => value.toFixed(4)).join(" ");
  });
  action.stop();
  const motion = `MOTION\nFrames: ${frames + 1}\nFrame Time: ${clip.duration / frames}`;
  return `HIERARCHY\n${hierarchy}\n${motion}\n${lines.join("\n")}\n`;
}

function resampled(clip: AnimationClip, rate: number, laps: number): AnimationClip {
  const frames = Math.round(clip.duration * rate);
  const times = Array.from(
    { length: frames * laps + 1 },
    (_, frame) => (frame * clip.duration) / frames,
  );
  const tracks = clip.tracks.map((track) => {
    const interpolant = track.InterpolantFactoryMethodLinear();
    const at = (frame: number) => times[frame === frames * laps ? frames : frame % frames] ?? 0;
    const values = times.flatMap((_, frame) => [...interpolant.evaluate(at(frame))]);
    const Track = track.constructor as new (...values: unknown[]) => KeyframeTrack;
    return new Track(track.name, times, values);
  });
  return new AnimationClip(clip.name, clip.duration * laps, tracks);
}

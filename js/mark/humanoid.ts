import type { AnimationClip, KeyframeTrack, Object3D, Quaternion, Vector3 } from "three";
import type { Humanoid } from "./source.js";

type Three = typeof import("three");

/** The role, in VRM's words, of each Mixamo bone that moves a foot or a hand. */
const MIXAMO_ROLES = new Map([
  ...Object.entries({ Hips: "hips", Spine: "spine", Spine1: "chest", Spine2: "upperChest" }),
  ...Object.entries({ Neck: "neck", Head: "head" }),
  ...["Left", "Right"].flatMap((side) =>
    Object.entries({
      ...{ UpLeg: "UpperLeg", Leg: "LowerLeg", Foot: "Foot", ToeBase: "Toes" },
      ...{ Shoulder: "Shoulder", Arm: "UpperArm", ForeArm: "LowerArm", Hand: "Hand" },
    }).map(([bone, role]) => [side + bone, side.toLowerCase() + role] as const),
  ),
]);

/** @internal */
export function mixamoHumanoid(root: Object3D): Humanoid | undefined {
  const bones = new Map<string, Object3D>();
  root.traverse((object) => {
    const role = MIXAMO_ROLES.get(/^mixamorig\d*_?(.*)$/.exec(object.name)?.[1] ?? "");
    if (role && !bones.has(role)) bones.set(role, object);
  });
  return bones.has("hips") ? { bones, facing: 1 } : undefined;
}

/**
 * Moves a clip from one humanoid to another, both resting in a T-pose: each bone turns from its
 * rest as its counterpart does, and the hips' travel is scaled by their height.
 * @internal
 */
export function retarget(three: Three, clip: AnimationClip, from: Humanoid, to: Humanoid): void {
  const roles = new Map([...from.bones].map(([role, bone]) => [bone.name || bone.uuid, role]));
  const about = new three.Quaternion(0, 1, 0, 0);
  if (from.facing === to.facing) about.identity();
  const turn = (bone: Object3D | null) =>
    bone?.getWorldQuaternion(new three.Quaternion()) ?? new three.Quaternion();
  const height = (bone: Object3D) => bone.getWorldPosition(new three.Vector3()).y;

  clip.tracks = clip.tracks.flatMap((track) => {
    const { nodeName, propertyName } = three.PropertyBinding.parseTrackName(track.name);
    const role = roles.get(nodeName) ?? "";
    const [source, target] = [from.bones.get(role), to.bones.get(role)];
    if (!source || !target) return [];
    const name = `${target.name || target.uuid}.${propertyName}`;

    if (propertyName === "quaternion") {
      const before = turn(target.parent).invert().multiply(about).multiply(turn(source.parent));
      const after = turn(source).invert().multiply(about.clone().invert()).multiply(turn(target));
      return mapped(track, name, new three.Quaternion(), (key) =>
        key.premultiply(before).multiply(after),
      );
    }
    if (propertyName !== "position" || role !== "hips") return [];
    const scale = height(source) > 0 ? height(target) / height(source) : 1;
    return mapped(track, name, new three.Vector3(), (key) => {
      source.parent?.localToWorld(key);
      key.applyQuaternion(about).multiplyScalar(scale);
      target.parent?.worldToLocal(key);
    });
  });
}

/** A copy of `track` with each key changed. A cubic spline loses its tangents. */
function mapped<Key extends Quaternion | Vector3>(
  track: KeyframeTrack,
  name: string,
  key: Key,
  change: (key: Key) => void,
): KeyframeTrack {
  const [size, stride] = [key.toArray().length, track.getValueSize()];
  const values = [...track.times].flatMap((_, index) => {
    key.fromArray(track.values, index * stride + (stride - size) / 2);
    change(key);
    return [...key.toArray()];
  });
  const Track = track.constructor as typeof KeyframeTrack;
  return new Track(name, track.times, values, track.getInterpolation());
}

import {
  type AnimationClip,
  type Interpolant,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
  Quaternion,
  Vector3,
} from "three";

/** By a node's name or uuid, and then by property. */
type Tracks = Map<string, Record<string, Interpolant>>;

/** Clones of a rig share their clips, and so these. */
const tracksOfClips = new WeakMap<AnimationClip, Tracks>();

let scratch: [Vector3, Quaternion] | undefined;

/**
 * Where a bone will be at a time in a clip, in the space of `root`. A contact is announced before
 * it happens, while the foot is still on its way. What the clip does not move stays as it is now.
 * @internal
 */
export function placeInClip(
  bone: Object3D,
  root: Object3D,
  [clip, time]: [AnimationClip, number],
  place: Vector3,
): Vector3 {
  scratch ??= [new Vector3(), new Quaternion()];
  const [[vector, rotation], tracks] = [scratch, tracksOf(clip)];
  place.set(0, 0, 0);
  for (let node: Object3D | null = bone; node && node !== root; node = node.parent) {
    const own = tracks.get(node.name) ?? tracks.get(node.uuid);
    if (!own && !node.matrixAutoUpdate) {
      place.applyMatrix4(node.matrix);
      continue;
    }
    const at = (property: string) => own?.[property]?.evaluate(time) as number[] | undefined;
    const [scale, quaternion, position] = [at("scale"), at("quaternion"), at("position")];
    place.multiply(scale ? vector.fromArray(scale) : node.scale);
    place.applyQuaternion(quaternion ? rotation.fromArray(quaternion) : node.quaternion);
    place.add(position ? vector.fromArray(position) : node.position);
  }
  return place;
}

function tracksOf(clip: AnimationClip): Tracks {
  let tracks = tracksOfClips.get(clip);
  if (!tracks) {
    tracks = new Map();
    tracksOfClips.set(clip, tracks);
    for (const track of clip.tracks as (KeyframeTrack & { createInterpolant(): Interpolant })[]) {
      const path = PropertyBinding.parseTrackName(track.name);
      const name = path.objectName === "bones" ? path.objectIndex : path.nodeName;
      if (!name || path.propertyIndex !== undefined) continue;
      tracks.set(name, { ...tracks.get(name), [path.propertyName]: track.createInterpolant() });
    }
  }
  return tracks;
}

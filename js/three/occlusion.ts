import type { Object3D } from "three";
import type { Attachment, AudioEngine } from "../engine/engine.js";
import type { OccluderOptions } from "../engine/occluder.js";
import { bodies } from "./bodies.js";
import { inherited, Rays } from "./rays.js";

/** Of a ray's two ends, so that a sound on a floor or a wall is not hidden by it. */
const CLEARANCE = 0.05;

/**
 * Muffles 3D sounds that these objects' meshes hide from the listener. A mesh blocks wholly, or by
 * the nearest `userData.occlusion` up the tree, from 0 to 1. The bodies that the sound's emitter
 * and the listener are attached to never count, nor does anything in an object above those
 * that has `userData.soundBody`.
 *
 * ```ts
 * occludeWith(audio, [level, door]);
 * ```
 */
export function occludeWith(
  audio: AudioEngine,
  objects: Object3D | readonly Object3D[],
  options?: OccluderOptions,
): Attachment {
  const rays = new Rays(objects, "occludeWith: objects");
  const { caster } = rays;
  return audio.setOccluder((from, to, emitter) => {
    const { origin, direction } = caster.ray;
    const distance = direction.copy(to).sub(origin.copy(from)).length();
    direction.normalize();
    [caster.near, caster.far] = [CLEARANCE, distance - CLEARANCE];
    let open = 1;
    const ends = [audio, emitter].flatMap((each) => bodies.get(each ?? {}) ?? []);
    const holders = ends.flatMap(selfAndAncestors);
    rays.cast([...ends, ...holders.filter(({ userData }) => userData.soundBody)], ({ object }) => {
      if (holders.includes(object)) return true;
      open *= 1 - Math.min(Math.max(Number(inherited(object, "occlusion") ?? 1), 0), 1);
      return open > 0;
    });
    return 1 - open;
  }, options);
}

function selfAndAncestors(object: Object3D | null | undefined): Object3D[] {
  return object ? [object, ...selfAndAncestors(object.parent)] : [];
}

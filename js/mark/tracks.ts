import type { AnimationClip } from "three";
import { failure } from "../errors.js";

/** The numbers in one key of each property that moves a bone. */
const KEY_SIZES = new Map([
  ["position", 3],
  ["scale", 3],
  ["quaternion", 4],
]);

/**
 * three.js divides a track's values by its times and trusts the answer. With a fraction, its mixer
 * never returns.
 * @internal
 */
export function refuseBrokenTracks(name: string, clip: AnimationClip): void {
  for (const track of clip.tracks) {
    const { times, values } = track;
    const refuse = (problem: string) =>
      failure("invalid-rig", `clip "${name}": the track ${track.name} ${problem}`);
    const found = values.length / times.length;
    const size = KEY_SIZES.get(track.name.replace(/^.*\./s, ""));
    // A glTF cubic spline has two tangents beside each value.
    const cubic = track.getInterpolation() === undefined;
    if (size ? found !== size && !(cubic && found === 3 * size) : !Number.isInteger(found)) {
      throw refuse(`has ${values.length} values, which do not match its ${times.length} times`);
    }
    if (!times.every(Number.isFinite)) throw refuse("has a time that is not a finite number");
  }
}

/**
 * Until then, three.js holds the first pose. A track with one key holds it throughout.
 * @internal
 */
export function firstKeyTime({ tracks, duration }: AnimationClip): number {
  const keyed = tracks.filter(({ times }) => times.length > 1);
  return keyed.reduce((first, { times }) => Math.min(first, times[0] ?? first), duration);
}

/** @internal */
export function onlyMorphs({ tracks }: AnimationClip): boolean {
  return tracks.length > 0 && tracks.every(({ name }) => name.includes(".morphTargetInfluences"));
}

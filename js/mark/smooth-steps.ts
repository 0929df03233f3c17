import type { KeyframeTrack } from "three";

type Three = typeof import("three");

/** Seconds. A pose that is held for longer is at rest until this long before the next. */
const LONGEST_STEP = 1 / 8;

/**
 * Stepped keys, as in stop-motion, have no speed between frames and an endless one on them. This
 * gives the movement that they stand for, reaching each key when the track does.
 * @internal
 */
export function smoothSteps(three: Three, track: KeyframeTrack): KeyframeTrack {
  if (track.getInterpolation() !== three.InterpolateDiscrete) return track;
  const size = track.getValueSize();
  const times: number[] = [];
  const values: number[] = [];
  track.times.forEach((time, key) => {
    const value = track.values.subarray(key * size, (key + 1) * size);
    const leaves = (track.times[key + 1] ?? time) - LONGEST_STEP;
    for (const at of leaves > time ? [time, leaves] : [time]) {
      times.push(at);
      values.push(...value);
    }
  });
  const Track = track.constructor as typeof KeyframeTrack;
  return new Track(track.name, times, values, three.InterpolateLinear);
}

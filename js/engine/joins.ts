// A browser resamples a file as if silence surrounded it, and its loop points then fall between
// frames. Both click where the sound is joined to another. Playing the file at its own rate would
// cure that, but Chromium and WebKit then interpolate linearly, which dulls and aliases all of it.
// So the browser's resampling is kept, and only the frames on each side of a join are redone.

/** Frames on each side of a join over which ours give way to the browser's. */
const BLEND = 512;
/** Half the width of the resampling kernel, in frames of the lower rate. */
const LOBES = 12;
/** The order of the linear predictor, and the frames that it is fitted to. */
const ORDER = 16;
const FITTED = 512;

/** The kernel's points for each frame, between which it is read in straight lines. */
const FINENESS = 512;
let kernel: Float32Array | undefined;

function kernelAt(_: number, index: number): number {
  const angle = (Math.PI * index) / FINENESS;
  return (angle ? Math.sin(angle) / angle : 1) * Math.cos(angle / LOBES / 2) ** 2;
}

/** One join, as a frame of the original and as a frame of the resampled buffer. */
interface Join {
  from: number;
  to: number;
}

/**
 * Rewrites `resampled` so that each of `times` falls on its nearest frame, and the sound on each
 * side runs up to it as if it went on. Times are seconds; those past the end mean the end.
 */
export function mendJoins(resampled: AudioBuffer, original: AudioBuffer, times: number[]): void {
  const step = original.sampleRate / resampled.sampleRate;
  const joins = [0, ...times, Infinity]
    .sort((a, b) => a - b)
    .map((time): Join => {
      const to = Math.round(time * resampled.sampleRate);
      return to < resampled.length
        ? { from: Math.round(time * original.sampleRate), to }
        : { from: original.length, to: resampled.length };
    });
  for (let channel = 0; channel < resampled.numberOfChannels; channel++) {
    const [source, target] = [original.getChannelData(channel), resampled.getChannelData(channel)];
    joins.reduce((start, end) => {
      const frames = Math.min(BLEND, (end.to - start.to) >> 1);
      const span = source.subarray(start.from, end.from);
      const reach = FITTED + Math.ceil(BLEND * step);
      const drift = ({ from, to }: Join) => to * step - from;
      const head = target.subarray(start.to, start.to + frames);
      mendStart(head, span.slice(0, reach), step, 0, drift(start));
      // An end is a start, backwards.
      const tail = target.subarray(end.to - frames, end.to).reverse();
      mendStart(tail, span.slice(-reach).reverse(), step, step - 1, -drift(end));
      tail.reverse();
      return end;
    });
  }
}

/** `target` should begin at `source[first]`, and the browser began it `drift` frames after that. */
function mendStart(
  target: Float32Array,
  source: Float32Array,
  step: number,
  first: number,
  drift: number,
): void {
  const stretch = Math.max(step, 1);
  const width = LOBES * stretch;
  const lead = Math.ceil(width) + 1;
  const samples = extendBackwards(source, lead);
  kernel ??= new Float32Array(LOBES * FINENESS + 2).map(kernelAt);
  for (let frame = 0; frame < target.length; frame++) {
    const theirShare = Math.sin((Math.PI / 2) * (frame / target.length)) ** 2;
    const place = lead + first + frame * step + drift * theirShare;
    let sum = 0;
    let weights = 0;
    for (let tap = Math.ceil(place - width); tap < place + width; tap++) {
      const point = (Math.abs(tap - place) * FINENESS) / stretch;
      const below = point | 0;
      const near = kernel[below] as number;
      const weight = near + ((kernel[below + 1] as number) - near) * (point - below);
      sum += weight * (samples[tap] ?? 0);
      weights += weight;
    }
    target[frame] = (target[frame] as number) * theirShare + (sum / weights) * (1 - theirShare);
  }
}

/** Puts `count` likely frames before `source`, by linear prediction (Burg's method). */
function extendBackwards(source: Float32Array, count: number): Float64Array {
  const forward = Float64Array.from(source.subarray(0, FITTED));
  const backward = forward.slice();
  let filter = [1];
  for (let order = 1; order <= ORDER; order++) {
    let cross = 0;
    let power = Number.MIN_VALUE;
    for (let at = order; at < forward.length; at++) {
      const ahead = forward[at] as number;
      const behind = backward[at - order] as number;
      cross += ahead * behind;
      power += ahead * ahead + behind * behind;
    }
    const reflection = (-2 * cross) / power;
    for (let at = order; at < forward.length; at++) {
      const ahead = forward[at] as number;
      const behind = backward[at - order] as number;
      forward[at] = ahead + reflection * behind;
      backward[at - order] = behind + reflection * ahead;
    }
    filter = [...filter, 0].map((tap, at, last) => tap + reflection * (last[order - at] as number));
  }
  const samples = new Float64Array(count + source.length);
  samples.set(source, count);
  const taps = filter.slice(1);
  while (count-- > 0) {
    samples[count] = taps.reduce((sum, tap, at) => sum - tap * (samples[count + 1 + at] ?? 0), 0);
  }
  return samples;
}

/** Times are seconds in the file. */
export type BuiltLoop = [start: number, end: number, overlap: number];

/**
 * A built loop goes on past its end, and is played one overlap later than its points. This fades
 * what follows its end into what follows its start, so neither the codec's noise nor the rounding
 * of those points to frames leaves a step. Nothing inside the loop is changed.
 */
export function closeLoop(buffer: AudioBuffer, loop: BuiltLoop): void {
  const [start, end, length] = loop.map((time) =>
    Math.round(time * buffer.sampleRate),
  ) as BuiltLoop;
  if (end + 2 * length > buffer.length) return;
  // A player that interpolates reads a little past the point at which it turns.
  const [wanted, own] = [new Float32Array(length + 8), new Float32Array(length + 8)];
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    buffer.copyFromChannel(wanted, channel, start);
    buffer.copyFromChannel(own, channel, end);
    const mix = (sample: number, frame: number) =>
      sample + ((wanted[frame] as number) - sample) * Math.min(frame / length, 1);
    buffer.copyToChannel(own.map(mix), channel, end);
  }
}

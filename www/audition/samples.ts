const PEAKS = 500;

export function floatWav(channels: Float32Array[], rate: number): Blob {
  const count = channels.length;
  const samples = new Float32Array(count * (channels[0]?.length ?? 0));
  for (const [place, channel] of channels.entries()) {
    for (let at = 0; at < channel.length; at++) samples[at * count + place] = channel[at] as number;
  }
  const words = (...values: number[]) => Uint32Array.from(values);
  const halves = (...values: number[]) => Uint16Array.from(values);
  const format = [
    words(16),
    halves(3, count),
    words(rate, rate * count * 4),
    halves(count * 4, 32),
  ];
  const size = samples.byteLength;
  return new Blob(["RIFF", words(36 + size), "WAVEfmt ", ...format, "data", words(size), samples]);
}

/** For drawing: the largest sample in each stretch, as a share of the largest of all. */
export function peaksOf(channels: Float32Array[]): number[] {
  const peaks = new Float32Array(PEAKS);
  for (const channel of channels) {
    for (let at = 0; at < channel.length; at++) {
      const place = Math.floor((at * PEAKS) / channel.length);
      peaks[place] = Math.max(peaks[place] as number, Math.abs(channel[at] as number));
    }
  }
  const top = Math.max(...peaks, 1e-6);
  return [...peaks].map((peak) => peak / top);
}

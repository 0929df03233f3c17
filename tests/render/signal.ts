/** One rendered channel, read by time. */
export class Signal {
  constructor(
    readonly samples: Float32Array,
    readonly sampleRate: number,
  ) {}

  at(time) {
    return this.samples[Math.round(time * this.sampleRate)];
  }

  /** Values at several times, rounded so that they can be compared whole. */
  levels(times, digits = 3) {
    return times.map((time) => Number(this.at(time).toFixed(digits)) + 0);
  }

  between(from = 0, to = Infinity) {
    return this.samples.subarray(
      Math.round(from * this.sampleRate),
      Math.round(to * this.sampleRate),
    );
  }

  rms(from?, to?) {
    const part = this.between(from, to);
    return Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / part.length);
  }

  decibels(from?, to?) {
    return 20 * Math.log10(this.rms(from, to));
  }

  peak(from?, to?) {
    return this.between(from, to).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  }

  /** The largest change from one sample to the next. On a constant source, a click is a big one. */
  largestStep(from?, to?) {
    return this.between(from, to).reduce(
      (most, sample, index, part) => Math.max(most, Math.abs(sample - (part[index - 1] ?? sample))),
      0,
    );
  }

  /** The times of the samples that are not silent. */
  impulses() {
    return [...this.samples.keys()]
      .filter((frame) => Math.abs(this.samples[frame]) > 1e-4)
      .map((frame) => frame / this.sampleRate);
  }

  /** The times at which sound follows at least `pause` seconds of silence. */
  onsets(pause = 0.005) {
    return this.impulses().filter((time, index, all) => time - (all[index - 1] ?? -pause) >= pause);
  }

  /** Hertz, from the rising zero crossings. */
  frequency(from, to) {
    const part = this.between(from, to);
    const crossings = [...part.keys()]
      .filter((index) => part[index - 1] < 0 && part[index] >= 0)
      .map((index) => index - part[index] / (part[index] - part[index - 1]));
    return ((crossings.length - 1) * this.sampleRate) / (crossings.at(-1) - crossings[0]);
  }
}

/** The two channels and the notes of a scene, from what `report` made of them in the page. */
export function readReport({ channels, sampleRate, notes }) {
  const [left, right] = channels.map((text) => {
    const bytes = Uint8Array.from(Buffer.from(text, "base64"));
    return new Signal(new Float32Array(bytes.buffer), sampleRate);
  });
  return { left, right, notes };
}

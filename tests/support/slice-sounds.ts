import { seededRandom } from "../../scripts/examples/take.js";

export const RATE = 48_000;

export interface Sound {
  at: number;
  level?: number;
  /** Seconds at full level. */
  hold?: number;
  /** Seconds in which it then falls by 8.7 dB. */
  decay?: number;
  /** A buzz at this pitch, in place of noise. */
  hz?: number;
}

/** Sounds with exactly known starts and decays, over white noise of amplitude `floor`. */
export function laid(sounds: Sound[], seconds: number, floor = 1e-5) {
  const random = seededRandom(3);
  const noise = () => 2 * random() - 1;
  const samples = Float32Array.from({ length: seconds * RATE }, () => floor * noise());
  for (const { at, level = 0.5, hold = 0, decay = 0.02, hz } of sounds) {
    const span = samples.subarray(Math.round(at * RATE), (at + hold + 14 * decay) * RATE);
    for (let frame = 0; frame < span.length; frame++) {
      const age = frame / RATE;
      const wave = hz ? 2 * ((age * hz) % 1) - 1 : noise();
      span[frame] += level * wave * Math.exp(-Math.max(0, age - hold) / decay);
    }
  }
  return { channels: [samples], sampleRate: RATE };
}

/** `count` sounds, `gap` apart from `from` on. */
export function row(count: number, from: number, gap: number, sound = {}): Sound[] {
  return Array.from({ length: count }, (_, index) => ({ ...sound, at: from + index * gap }));
}

/** The worst distance between the clips' attacks and `attacks`; infinite if the counts differ. */
export function attackError({ clips }: { clips: { attack: number }[] }, attacks: number[]) {
  if (clips.length !== attacks.length) return Number.POSITIVE_INFINITY;
  return Math.max(...clips.map((clip, index) => Math.abs(clip.attack - attacks[index])));
}

export function peakOf(samples: Float32Array): number {
  return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
}

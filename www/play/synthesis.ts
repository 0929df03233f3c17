// The scene makes its sounds in the page, so there is nothing to download.

const RATE = 24_000;
export const TURN = 2 * Math.PI;

/** Adds `wave`, a function of its age, from `start`. What runs off the end wraps, so loops join. */
export type Add = (start: number, seconds: number, wave: (age: number) => number) => void;

export interface Sound {
  seconds: number;
  compose(add: Add): void;
}

export function synthesise({ seconds, compose }: Sound): AudioBuffer {
  const buffer = new AudioBuffer({ length: Math.round(seconds * RATE), sampleRate: RATE });
  const samples = buffer.getChannelData(0);
  compose((start, length, wave) => {
    for (let frame = 0; frame < length * RATE; frame++) {
      const at = (Math.round(start * RATE) + frame) % samples.length;
      samples[at] = (samples[at] ?? 0) + wave(frame / RATE);
    }
  });
  return buffer;
}

export function struck(hz: number, decay: number, level: number): (age: number) => number {
  return (age) =>
    level * Math.min(1, age * 500) * Math.exp(-age / decay) * Math.sin(TURN * hz * age);
}

/** White noise through a one-pole low-pass. */
export function noise(cutoff: number): () => number {
  const pull = 1 - Math.exp((-TURN * cutoff) / RATE);
  let value = 0;
  return () => {
    value += pull * (between(-1, 1) - value);
    return value;
  };
}

export function between(least: number, most: number): number {
  return least + (most - least) * Math.random();
}

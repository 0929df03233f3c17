// The scene's sounds other than footsteps. They are made here, so there is nothing to download.

const RATE = 24_000;
const TURN = 2 * Math.PI;

/** Adds `wave`, a function of its age, from `start`. What runs off the end wraps, so loops join. */
type Add = (start: number, seconds: number, wave: (age: number) => number) => void;

interface Sound {
  seconds: number;
  compose(add: Add): void;
}

/** Semitones from A3, for each of four bars. */
const CHORDS = [
  [0, 7, 12, 15],
  [-4, 3, 8, 12],
  [3, 7, 10, 15],
  [-2, 5, 10, 14],
];
/** A bell's partials, as multiples of its note. */
const PARTIALS = [0.5, 1, 1.19, 1.5, 2, 2.66, 3.01];

export const SOUNDS = {
  birds: {
    seconds: 9,
    compose(add) {
      const breeze = noise(500);
      add(0, 9, (age) => breeze() * (0.16 + 0.06 * Math.sin((TURN * age) / 4.5)));
      for (const song of [0.5, 2.9, 4.1, 6.8]) {
        const [hz, sweep] = [between(2400, 3600), between(-5000, 7000)];
        for (let note = 0; note < 4; note++) {
          const swell = (age: number) => 0.04 * Math.sin((Math.PI * age) / 0.08) ** 2;
          add(song + 0.13 * note, 0.08, (t) => swell(t) * Math.sin(TURN * (hz + sweep * t) * t));
        }
      }
    },
  },
  rain: {
    seconds: 5,
    compose(add) {
      const [hiss, roar] = [noise(5000), noise(400)];
      add(0, 5, () => 0.12 * hiss() + 0.4 * roar());
      for (let drop = 0; drop < 400; drop++) {
        add(between(0, 5), 0.02, struck(between(1200, 5000), 0.003, between(0, 0.14)));
      }
    },
  },
  fire: {
    seconds: 4,
    compose(add) {
      const [roar, snap] = [noise(200), noise(6000)];
      add(0, 4, () => 0.5 * roar());
      for (let crackle = 0; crackle < 45; crackle++) {
        const level = Math.random() ** 3;
        add(between(0, 4), 0.02, (age) => level * snap() * Math.exp(-age / 0.003));
      }
    },
  },
  music: {
    seconds: 9.6,
    compose(add) {
      CHORDS.forEach((chord, bar) => {
        [0, 1, 2, 3, 2, 1].forEach((degree, beat) => {
          const hz = 220 * 2 ** ((chord[degree] ?? 0) / 12);
          add(2.4 * bar + 0.4 * beat, 3, struck(hz, 0.5, 0.2));
          add(2.4 * bar + 0.4 * beat, 0.6, struck(3 * hz, 0.1, 0.04));
        });
      });
    },
  },
  bell: {
    seconds: 3,
    compose(add) {
      for (const partial of PARTIALS) add(0, 3, struck(520 * partial, 0.4 / partial ** 0.4, 0.13));
    },
  },
} satisfies Record<string, Sound>;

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

function struck(hz: number, decay: number, level: number): (age: number) => number {
  return (age) =>
    level * Math.min(1, age * 500) * Math.exp(-age / decay) * Math.sin(TURN * hz * age);
}

/** White noise through a one-pole low-pass. */
function noise(cutoff: number): () => number {
  const pull = 1 - Math.exp((-TURN * cutoff) / RATE);
  let value = 0;
  return () => {
    value += pull * (between(-1, 1) - value);
    return value;
  };
}

function between(least: number, most: number): number {
  return least + (most - least) * Math.random();
}

// A synthetic take of footsteps, for the demo and for tests. It runs in Node and in the browser.

export type Surface = "stone" | "wood" | "gravel" | "grass";

export interface TakeOptions {
  /** Default `"stone"`. */
  surface?: Surface;
  /** Default 12. */
  steps?: number;
  /** Mean seconds from one step to the next. Default 0.6. */
  cadence?: number;
  /** The same seed gives the same take. Default 1. */
  seed?: number;
  /** Default 48,000. */
  sampleRate?: number;
}

export interface Take {
  /** A 16-bit mono WAV file. */
  wav: Uint8Array<ArrayBuffer>;
  /** The same sound, before it was rounded to 16 bits. */
  samples: Float32Array<ArrayBuffer>;
  sampleRate: number;
  /** The second at which each heel lands. */
  attacks: number[];
}

/** Gains are linear, and times are the seconds in which a sound falls to 1/e. */
interface Ground {
  /** What the heel sets ringing. */
  modes: [hz: number, decay: number, gain: number][];
  /** The heel's own noise, then the sole's as it rolls down. */
  click: Noise;
  scuff: Noise;
  /** Small stones or stalks that give way under the foot. */
  grains?: Noise & { count: number; spread: number };
  room: number;
}

interface Noise {
  hz: number;
  decay: number;
  gain: number;
}

const GROUNDS: Record<Surface, Ground> = {
  stone: {
    modes: [
      [105, 0.016, 0.5],
      [240, 0.01, 0.3],
      [1150, 0.006, 0.2],
    ],
    click: { hz: 2600, decay: 0.007, gain: 0.9 },
    scuff: { hz: 3400, decay: 0.03, gain: 0.06 },
    room: 0.1,
  },
  wood: {
    modes: [
      [92, 0.04, 0.5],
      [176, 0.034, 0.45],
      [331, 0.024, 0.3],
      [590, 0.016, 0.2],
    ],
    click: { hz: 1400, decay: 0.006, gain: 0.6 },
    scuff: { hz: 1900, decay: 0.028, gain: 0.05 },
    room: 0.08,
  },
  gravel: {
    modes: [[85, 0.02, 0.35]],
    click: { hz: 1700, decay: 0.03, gain: 0.3 },
    scuff: { hz: 2800, decay: 0.045, gain: 0.1 },
    grains: { hz: 3200, decay: 0.0016, gain: 0.4, count: 170, spread: 0.075 },
    room: 0.02,
  },
  grass: {
    modes: [
      [72, 0.028, 0.4],
      [140, 0.016, 0.15],
    ],
    click: { hz: 900, decay: 0.025, gain: 0.16 },
    scuff: { hz: 4800, decay: 0.05, gain: 0.07 },
    grains: { hz: 5600, decay: 0.003, gain: 0.08, count: 200, spread: 0.07 },
    room: 0.01,
  },
};

const LEAD_SECONDS = 0.4;
const TRAIL_SECONDS = 0.8;
const PEAK = 0.7;
const NOISE_FLOOR = 0.0004;

export function footstepTake(options: TakeOptions = {}): Take {
  const { surface = "stone", steps = 12, cadence = 0.6, seed = 1, sampleRate = 48_000 } = options;
  const random = seededRandom(seed);
  const attacks = Array.from({ length: steps }, (_, step) => {
    const time = LEAD_SECONDS + cadence * (step + 0.08 * (random() - 0.5));
    return Math.round(time * sampleRate) / sampleRate;
  });
  const seconds = (attacks.at(-1) ?? 0) + TRAIL_SECONDS;
  const track = new Track(Math.round(seconds * sampleRate), sampleRate, random);
  for (const [step, attack] of attacks.entries()) track.step(attack, GROUNDS[surface], step % 2);

  const wet = withRoom(track.samples, sampleRate, GROUNDS[surface].room);
  const peak = wet.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-9);
  const samples = wet.map((sample) => (sample * PEAK) / peak + NOISE_FLOOR * (2 * random() - 1));
  return { wav: wavFile([samples], sampleRate), samples, sampleRate, attacks };
}

/** Any channels as a 16-bit WAV file. */
export function wavFile(channels: Float32Array[], sampleRate: number): Uint8Array<ArrayBuffer> {
  const [count, frames] = [channels.length, channels[0]?.length ?? 0];
  const file = new Uint8Array(44 + 2 * count * frames);
  const view = new DataView(file.buffer);
  file.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  const fields = [
    16,
    1 | (count << 16),
    sampleRate,
    2 * count * sampleRate,
    (2 * count) | (16 << 16),
  ];
  for (const [index, field] of fields.entries()) view.setUint32(16 + 4 * index, field, true);
  view.setUint32(4, file.length - 8, true);
  view.setUint32(40, file.length - 44, true);
  for (const [index, channel] of channels.entries()) {
    for (let frame = 0; frame < frames; frame++) {
      const level = Math.max(-32768, Math.min(32767, Math.round((channel[frame] ?? 0) * 32768)));
      view.setInt16(44 + 2 * (frame * count + index), level, true);
    }
  }
  return file;
}

/** Uniform in [0, 1): the Lehmer generator of Park and Miller. */
export function seededRandom(seed: number): () => number {
  let state = ((Math.imul(seed, 0x9e3779b1) >>> 1) % 0x7ffffffe) + 1;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return (state - 1) / 0x7ffffffe;
  };
}

class Track {
  readonly samples: Float32Array<ArrayBuffer>;
  readonly #rate: number;
  readonly #random: () => number;

  constructor(frames: number, rate: number, random: () => number) {
    this.samples = new Float32Array(frames);
    this.#rate = rate;
    this.#random = random;
  }

  /** No two steps are alike, and one shoe sounds a little lower than the other. */
  step(time: number, { modes, click, scuff, grains }: Ground, foot: number): void {
    const force = this.#around(1, 0.25);
    const pitch = this.#around(foot ? 0.96 : 1.04, 0.05);
    for (const [hz, decay, gain] of modes) {
      const radians = 2 * Math.PI * this.#around(hz * pitch, 0.04);
      const level = force * this.#around(gain, 0.2);
      this.#add(time, 0.0003, decay, (age) => level * Math.sin(radians * age));
    }
    this.#noise(time, 0.0003, { ...click, hz: click.hz * pitch }, force);
    this.#noise(time + this.#around(0.05, 0.3), 0.02, scuff, force * this.#around(1, 0.3));
    for (let grain = 0; grains && grain < grains.count; grain++) {
      const age = -grains.spread * Math.log(1 - 0.97 * this.#random());
      const level = force * this.#random() ** 2 * Math.exp(-age / (2 * grains.spread));
      this.#noise(time + age, 0.0001, { ...grains, hz: this.#around(grains.hz, 0.6) }, level);
    }
  }

  /** A broad band of noise: the difference of two low-passes, an octave and a half either way. */
  #noise(time: number, rise: number, { hz, decay, gain }: Noise, level: number): void {
    const pull = (cutoff: number) => 1 - Math.exp((-2 * Math.PI * cutoff) / this.#rate);
    const [fast, slow] = [pull(hz * 1.5), pull(hz / 2)];
    let [smooth, upper, lower] = [0, 0, 0];
    this.#add(time, rise, decay, () => {
      smooth += fast * (2 * this.#random() - 1 - smooth);
      upper += fast * (smooth - upper);
      lower += slow * (upper - lower);
      return (2 * level * gain * (upper - lower)) / Math.sqrt(fast);
    });
  }

  #add(time: number, rise: number, decay: number, wave: (age: number) => number): void {
    const start = Math.round(time * this.#rate);
    const span = this.samples.subarray(start, start + Math.round(8 * decay * this.#rate));
    for (let frame = 0; frame < span.length; frame++) {
      const age = frame / this.#rate;
      const envelope = (1 - Math.exp(-age / rise)) * Math.exp(-age / decay);
      span[frame] = (span[frame] ?? 0) + envelope * wave(age);
    }
  }

  #around(value: number, share: number): number {
    return value * (1 + share * (2 * this.#random() - 1));
  }
}

/** Damped echoes between walls at unrelated distances, which die away in about 0.4 s. */
function withRoom(dry: Float32Array, rate: number, amount: number): Float32Array<ArrayBuffer> {
  const wet = Float32Array.from(dry);
  for (const seconds of [0.0113, 0.0171, 0.0229, 0.0293, 0.0371]) {
    const line = new Float32Array(Math.round(seconds * rate));
    const feedback = 0.001 ** (seconds / 0.4);
    let damped = 0;
    for (let frame = 0; frame < dry.length; frame++) {
      damped += 0.4 * ((line[frame % line.length] ?? 0) - damped);
      line[frame % line.length] = (dry[frame] ?? 0) - feedback * damped;
      wet[frame] = (wet[frame] ?? 0) + amount * damped;
    }
  }
  return wet;
}

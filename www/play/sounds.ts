// The scene's sounds other than footsteps and music.
import { between, noise, type Sound, struck, TURN } from "./synthesis.js";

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
  drips: {
    seconds: 7,
    compose(add) {
      for (let drip = 0; drip < 12; drip++) {
        const [hz, level] = [between(700, 1500), between(0.1, 0.3)];
        // A drop's bubble rises in pitch as it dies.
        add(between(0, 7), 0.15, (age) => struck(hz * (1 + 4 * age), 0.02, level)(age));
      }
    },
  },
  van: {
    seconds: 2,
    compose(add) {
      const tyres = noise(2500);
      add(0, 2, () => 0.1 * tyres());
      // Bright, so that a wall has something to take away.
      for (let partial = 1; partial <= 40; partial++) {
        const [level, phase] = [0.2 / partial ** 0.8, between(0, TURN)];
        add(0, 2, (age) => level * Math.sin(TURN * 82 * partial * age + phase));
      }
    },
  },
  bell: {
    seconds: 3,
    compose(add) {
      for (const partial of PARTIALS) add(0, 3, struck(520 * partial, 0.4 / partial ** 0.4, 0.13));
    },
  },
} satisfies Record<string, Sound>;

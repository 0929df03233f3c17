import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { wavFile } from "../../examples/take.js";

const SAMPLE_RATE = 44_100;

/** A few partials in noise, which no two seeds share. It dies away unless it is `steady`. */
export function writeSource(
  path: string,
  seed: number,
  seconds: number,
  channels: number,
  steady = false,
): void {
  let state = seed * 7919 + 1;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const channel = () => {
    const [low, high] = [0.01 + 0.05 * random(), 0.1 + 0.4 * random()];
    const decay = steady ? 1 : Math.exp(-5 / seconds / SAMPLE_RATE);
    let [noise, level] = [0, 0.15];
    return new Float32Array(Math.round(seconds * SAMPLE_RATE)).map((_, frame) => {
      noise += 0.3 * (2 * random() - 1 - noise);
      level *= decay;
      return frame < 500 ? 0 : level * (Math.sin(low * frame) + Math.sin(high * frame) / 2 + noise);
    });
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, wavFile(Array.from({ length: channels }, channel), SAMPLE_RATE));
}

/** In each hundred: one stereo track of 30 s, three pools of eight, and one-shots of 0.2 to 2 s. */
export function writeSources(folder: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const [level, place] = [`level${Math.floor(index / 100)}`, index % 100];
    const name =
      place === 0
        ? `music/${level}`
        : place <= 24
          ? `${level}/${place % 3}.pool/${place}`
          : `${level}/${place}`;
    const path = join(folder, `${name}.wav`);
    if (place === 0) writeSource(path, index, 30, 2, true);
    else writeSource(path, index, 0.2 + 1.8 * ((place * 0.618) % 1) ** 2, place % 4 === 0 ? 2 : 1);
    return path;
  });
}

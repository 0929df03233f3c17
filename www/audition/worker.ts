// Reads a file as the build does, but encodes nothing, so an edit can be heard at once.
import { clipsOf, type SourceClip } from "../../js/build/clips.js";
import type { EncodeRecipe } from "../../js/build/tasks.js";
import { decode } from "../../js/slice.js";
import { Encoding, levellingGains, startTools } from "../../js/wasm/tools.js";
import { messageOf } from "../shared/dom.js";
import { floatWav, peaksOf } from "./samples.js";

export type Recipe = Pick<EncodeRecipe, "kind" | "cuts" | "region" | "mono">;

export interface ReadClip {
  wav: Blob;
  /** Those of a sample that plays it. */
  options: object;
  /** What its pool is levelled by. */
  peakDb: number;
  isSilent: boolean;
  seconds: number;
  peaks: number[];
}

const TASKS = {
  async read(file: Blob, recipe: Recipe): Promise<ReadClip[]> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const audio = await decode(bytes);
    const clips = await clipsOf(recipe as EncodeRecipe, bytes, audio);
    return clips.map((clip) => describe(clip, audio.sampleRate, recipe.mono));
  },

  async level(peaks: number[]): Promise<number[]> {
    startTools();
    return [...levellingGains(Float32Array.from(peaks))];
  },
};
export type Tasks = typeof TASKS;

self.onmessage = ({ data: { name, args }, ports: [reply] }: MessageEvent) =>
  (TASKS[name as keyof Tasks] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (result) => reply?.postMessage({ result }),
    (error) => reply?.postMessage({ error: messageOf(error) }),
  );

function describe(
  { channels, region, attack, peakDb }: SourceClip,
  rate: number,
  mono: boolean,
): ReadClip {
  const encoding = new Encoding(channels, rate, region);
  const figures: { peakDb: number; loudness?: number } = encoding.figures();
  encoding.free();
  const [first = new Float32Array(), second] = channels;
  const mixed =
    mono && second ? [first.map((left, at) => (left + (second[at] ?? 0)) / 2)] : channels;
  return {
    wav: floatWav(mixed, rate),
    options: { ...region, attack, loop: region.loopStart !== undefined },
    peakDb: peakDb ?? figures.peakDb,
    isSilent: figures.loudness === undefined,
    seconds: first.length / rate,
    peaks: peaksOf(channels),
  };
}

// The work that a build hands to its workers. What a task makes depends on its `recipe` alone, so
// that is the key under which it is kept.
import type { Cue } from "../definitions/index.js";
import type { SoundFile } from "../folder/sounds.js";

export type Format = "ogg" | "mp3";

export interface EncodeRecipe {
  task: "encode";
  /** Of the source's bytes. */
  hash: string;
  kind: SoundFile["kind"];
  /** The text of its corrected cuts. */
  cuts?: string;
  /** As bank.json gives them, in the source's seconds. */
  region: { start?: number; end?: number; loop?: boolean; loopStart?: number; loopEnd?: number };
  mono: boolean;
  stream?: boolean;
  bitrate?: number;
  formats: Format[];
}

/** One sample. Times are seconds from its own start. */
export interface Encoded {
  channels: number;
  lead: number;
  duration: number;
  overlap: number;
  pieceLength?: number;
  /** Where it starts in its source. */
  sourceStart: number;
  attack: number;
  loopStart?: number;
  /** The source's own, in its seconds. */
  cues: Cue[];
  /** By which a pool is levelled. */
  levelPeakDb: number;
  peakDb: number;
  loudness?: number;
  /** The length of each of its runs, in frames. */
  runs: number[];
  /** Of all its runs together. */
  formats: Partial<Record<Format, { bytes: number; hash: string }>>;
}

export interface PackRecipe {
  task: "pack";
  channels: number;
  format: Format;
  /** Within the cache. */
  runs: string[];
}

export interface LevelRecipe {
  task: "level";
  peaks: number[];
}

export interface Results {
  encode: { samples: Encoded[]; warnings: string[] };
  pack: { hash: string };
  level: { gains: number[] };
}

export type Recipe = EncodeRecipe | PackRecipe | LevelRecipe;

export interface Job<Kind = Recipe> {
  recipe: Kind;
  /** The file to read, for one that has a source. */
  source?: string;
  cache: string;
  /** Where to write. */
  folder: string;
  /** Shared memory, in which it says how much of it is done. */
  progress: Float32Array;
}

export const SAMPLE_RATE = 48_000;
export const PACK_FILE = "pack";

/** A sample in pieces has a whole file for each, and any other has one bare run. */
export function runFile(sample: number, run: number, format: Format): string {
  return `${sample}.${run}.${format}`;
}

// Scores markup against the corpus's labels, for the benchmark and the tests.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Contact, Rig } from "heelstrike/mark";
import { loadRig, measureContacts } from "heelstrike/mark";
import type { Take } from "./variants.js";

export interface LabelledClip {
  name: string;
  file?: string;
  loop: boolean;
  duration: number;
  plants: { foot: string; phase: number; tolerance: number }[];
}

export interface LabelledRig {
  id: string;
  file: string;
  hipHeight: number;
  clips: LabelledClip[];
}

export function labelledRigs(corpus: string): LabelledRig[] {
  return JSON.parse(readFileSync(join(corpus, "rigs/truth.json"), "utf8")).rigs;
}

/** The name under which `loadRig` lists it. */
export function markedName(clip: LabelledClip): string {
  return clip.file ? basename(clip.file, ".fbx") : clip.name;
}

export function loadFiles(corpus: string, files: string[]): Promise<Rig> {
  const paths = files.map((file) => join(corpus, "rigs", file));
  const folder = dirname(paths[0] ?? "");
  const buffers = readdirSync(folder).filter((file) => file.endsWith(".bin"));
  const all = [...paths, ...buffers.map((file) => join(folder, file))];
  return loadRig(all.map((name) => ({ name, bytes: readFileSync(name) })));
}

export function loadLabelled(corpus: string, rig: LabelledRig): Promise<Rig> {
  return loadFiles(corpus, [rig.file, ...rig.clips.flatMap((clip) => clip.file ?? [])]);
}

export interface Score {
  /** Each foot has exactly its plants, each within its tolerance. */
  right: boolean;
  /** For each labelled plant, the signed milliseconds to the nearest contact of that foot. */
  errors: number[];
}

export function score(clip: LabelledClip, contacts: readonly Contact[]): Score {
  let right = contacts.length === clip.plants.length;
  const errors = clip.plants.map(({ foot, phase, tolerance }) => {
    const offsets = contacts
      .filter(({ name }) => name === foot)
      .map((contact) => contact.phase - phase)
      .map((offset) => (clip.loop ? offset - Math.round(offset) : offset));
    const [nearest = Infinity] = offsets.sort((a, b) => Math.abs(a) - Math.abs(b));
    right &&= Math.abs(nearest) <= tolerance;
    return nearest * clip.duration * 1000;
  });
  return { right, errors };
}

/** Marks a variant of a labelled clip, and scores it. */
export async function scoreTake(clip: LabelledClip, take: Take): Promise<Score> {
  const { strides = 1 } = take;
  const plants = clip.plants.flatMap(({ foot, phase, tolerance }) =>
    Array.from({ length: strides }, (_, stride) => ({
      foot,
      phase: (stride + phase) / strides,
      tolerance: tolerance / strides,
    })),
  );
  const markup = await measureContacts(take.root, { take: take.clip }, take.settings);
  return score(
    { ...clip, plants, duration: take.clip.duration },
    markup.clips.take?.contacts ?? [],
  );
}

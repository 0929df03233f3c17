// Scores markup against the corpus's labels, for the benchmark and the tests.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Contact, Rig } from "heelstrike/mark";
import { analyzeContacts, loadRig } from "heelstrike/mark";
import type { Take } from "./variants.js";

export interface LabelledClip {
  name: string;
  file?: string;
  loop: boolean;
  duration: number;
  /** Only contacts in this span count. */
  scoredPhases?: [from: number, to: number];
  plants: { foot: string; phase: number; tolerance: number }[];
}

export interface LabelledRig {
  id: string;
  file: string;
  hipHeight: number;
  feet: Record<string, { bone: string }>;
  clips: LabelledClip[];
}

/** Their files' paths start from the corpus. */
export function labelledRigs(corpus: string, folder = "rigs"): LabelledRig[] {
  const text = readFileSync(join(corpus, folder, "truth.json"), "utf8");
  return JSON.parse(text, (key, value) => (key === "file" ? join(folder, value) : value)).rigs;
}

export function footBones({ feet }: LabelledRig): Record<string, string> {
  return Object.fromEntries(Object.entries(feet).map(([name, { bone }]) => [name, bone]));
}

/** The name under which `loadRig` lists it. */
export function markedName(clip: LabelledClip): string {
  return clip.file ? basename(clip.file, ".fbx") : clip.name;
}

export function loadFiles(corpus: string, files: string[]): Promise<Rig> {
  const paths = files.map((file) => join(corpus, file));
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

export function score(clip: LabelledClip, all: readonly Contact[]): Score {
  const [from, to] = clip.scoredPhases ?? [0, 1];
  const contacts = all.filter(({ phase }) => phase >= from && phase <= to);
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

/** The labels of `clip`, where they are in a variant of it. */
export function labelsOf(clip: LabelledClip, take: Take): LabelledClip {
  const { strides = 1, rephase = (phase) => phase } = take;
  const plants = clip.plants.flatMap(({ foot, phase, tolerance }) => {
    // As an interval, so that one across the seam takes in any time that was added there.
    const round = (at: number) => (clip.loop ? Math.floor(at) : 0);
    const moved = (at: number) => round(at) + rephase(at - round(at));
    const [from, to] = [moved(phase - tolerance), moved(phase + tolerance)];
    return Array.from({ length: strides }, (_, stride) => ({
      foot,
      phase: (stride + (from + to) / 2) / strides,
      tolerance: (to - from) / 2 / strides,
    }));
  });
  const scoredPhases = clip.scoredPhases?.map(rephase) as LabelledClip["scoredPhases"];
  return { ...clip, plants, scoredPhases, duration: take.clip.duration };
}

/** Marks a variant of a labelled clip, and scores it. */
export async function scoreTake(
  clip: LabelledClip,
  take: Take,
): Promise<Score & { warnings: string[] }> {
  const { clips, warnings } = await analyzeContacts(take.root, [take.clip], take.settings);
  return { ...score(labelsOf(clip, take), clips[0]?.contacts ?? []), warnings };
}

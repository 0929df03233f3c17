// Scores the slicer against a folder of takes with a truth.json, for the benchmark and the tests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Clip, DecodedAudio, Manifest, SliceSettings } from "../../js/slice.js";

type Library = typeof import("../../js/slice.js");

/** The built package, which is what users run. */
export const library: Library = await import(new URL("../../dist/slice.js", import.meta.url).href);

export interface Truth {
  condition: string;
  material?: string;
  attacks: number[];
  ends?: number[];
  sample_rate?: number;
  channels?: number;
  duration?: number;
  toleranceMs?: number;
  /** Only the hits in this span are listed. */
  scoredSeconds?: [from: number, to: number];
}

export interface Sliced {
  name: string;
  truth: Truth;
  audio: DecodedAudio;
  manifest: Manifest;
}

export async function sliceFolder(
  folder: string,
  settingsFor: (truth: Truth) => SliceSettings = () => ({}),
): Promise<Sliced[]> {
  const truths: Record<string, Truth> = JSON.parse(
    readFileSync(join(folder, "truth.json"), "utf8"),
  );
  const takes: Sliced[] = [];
  for (const [name, truth] of Object.entries(truths)) {
    const audio = await library.decode(readFileSync(join(folder, name)));
    takes.push({ name, truth, audio, manifest: await library.findHits(audio, settingsFor(truth)) });
  }
  return takes;
}

/** Each true hit's index with the nearest clip within `tolerance` seconds. No clip counts twice. */
export function pairs({ truth, manifest }: Sliced, tolerance = 0.05): [number, Clip][] {
  const free = new Set(manifest.clips);
  return truth.attacks.flatMap((attack, index): [number, Clip][] => {
    const error = (clip: Clip) => Math.abs(clip.attack - attack);
    const [clip] = [...free].sort((a, b) => error(a) - error(b));
    return clip && error(clip) <= tolerance && free.delete(clip) ? [[index, clip]] : [];
  });
}

export function fMeasure(takes: Sliced[], tolerance = 0.05): number {
  const matched = sum(takes.map((take) => pairs(take, tolerance).length));
  const all = sum(takes.map(({ truth, manifest }) => truth.attacks.length + manifest.clips.length));
  return (2 * matched) / all;
}

/** Whether it gives exactly the listed hits, each within the take's own tolerance. */
export function isRight(take: Sliced): boolean {
  const { attacks, toleranceMs = 50, scoredSeconds: [from, to] = [0, Infinity] } = take.truth;
  const scored = take.manifest.clips.filter(({ attack }) => from <= attack && attack <= to);
  return (
    scored.length === attacks.length && pairs(take, toleranceMs / 1000).length === attacks.length
  );
}

export function byCondition(takes: Sliced[]): [string, Sliced[]][] {
  const conditions = [...new Set(takes.map(({ truth }) => truth.condition))];
  return conditions.map((name) => [name, takes.filter(({ truth }) => truth.condition === name)]);
}

export function scoreTakes(takes: Sliced[]) {
  const hits = takes.flatMap((take) =>
    pairs(take).map(([index, clip]) => ({
      take,
      clip,
      attack: take.truth.attacks[index] ?? 0,
      end: take.truth.ends?.[index] ?? 0,
      next: take.truth.attacks[index + 1] ?? Number.POSITIVE_INFINITY,
    })),
  );
  const errors = hits
    .map(({ clip, attack }) => Math.abs(clip.attack - attack))
    .sort((a, b) => a - b);
  const doubles = (isOfKind: (truth: Truth) => boolean) =>
    share(
      hits.filter(({ take }) => isOfKind(take.truth)),
      ({ clip }) => clip.flags.includes("double-hit"),
    );
  const reachesEnd = ({ clip, end, next }: (typeof hits)[number]) =>
    clip.end >= Math.min(end, next) - 0.02;
  return {
    f50: fMeasure(takes),
    f25: fMeasure(takes, 0.025),
    exactCount: share(
      takes,
      ({ truth, manifest }) => truth.attacks.length === manifest.clips.length,
    ),
    worstCondition: Math.min(...byCondition(takes).map(([, group]) => fMeasure(group))),
    attackErrorP95Ms: 1000 * (errors[Math.floor(0.95 * errors.length)] ?? Number.NaN),
    startsInTime: share(hits, ({ clip, attack }) => clip.start <= attack),
    tailsToTheirEnd: share(hits, reachesEnd),
    tailsToTheirEndOrNoise: share(hits, (hit) => reachesEnd(hit) || isInNoise(hit.take, hit.clip)),
    holdingNextAttack: hits.filter(({ clip, next }) => clip.end > next).length,
    heelToeFlagged: doubles(({ condition }) => condition === "heel_toe"),
    softFlagged: doubles(({ material }) => material === "soft"),
  };
}

/** Whether the 40 ms from 20 ms after a clip are within 3 dB of the noise before the first hit. */
function isInNoise({ audio, truth }: Sliced, clip: Clip): boolean {
  const power = (from: number, to: number) => {
    const [start, end] = [from, to].map((at) => Math.max(0, Math.round(at * audio.sampleRate)));
    const spans = audio.channels.map((channel) => channel.subarray(start, end));
    return sum(spans.map((span) => span.reduce((all, each) => all + each ** 2, 0) / span.length));
  };
  const first = truth.attacks[0] ?? 0;
  return power(clip.end + 0.02, clip.end + 0.06) <= 2 * power(first - 0.15, first - 0.05);
}

function share<Item>(items: Item[], holds: (item: Item) => boolean): number {
  return items.filter(holds).length / items.length;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

// The slicer's accuracy on the corpus, also when its takes are disturbed, and its speed and memory.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "../lib/shell.js";
import { disturbed } from "./slicing-disturbed.js";
import {
  byCondition,
  fMeasure,
  isRight,
  type Sliced,
  scoreTakes,
  sliceFolder,
} from "./slicing-scores.js";
import type { Timing } from "./slicing-speed.js";

// First, because on Linux a child's peak memory starts from its parent's.
speed();
const corpus = process.env.HEELSTRIKE_CORPUS;
if (corpus) await accuracy(corpus);
else console.log("HEELSTRIKE_CORPUS is not set, so accuracy is not measured.");

async function accuracy(corpus: string): Promise<void> {
  const takes = await sliceFolder(join(corpus, "takes"));
  console.log(`Assembled takes (${takes.length}), default settings`);
  const scores = Object.entries(scoreTakes(takes));
  console.table(Object.fromEntries(scores.map(([name, score]) => [name, rounded(score)])));
  printGroups(byCondition(takes));

  console.log("The same takes, disturbed");
  printGroups(await disturbed(takes));

  console.log("Real recordings (drum kits in the dense mode), and file formats");
  const isKit = (condition: string) => condition === "drum_kit";
  const recordings = await sliceFolder(join(corpus, "recordings"), ({ condition }) =>
    isKit(condition) ? { mode: "dense" } : {},
  );
  printGroups([
    ["without drum kits", recordings.filter(({ truth }) => !isKit(truth.condition))],
    ["drum kits", recordings.filter(({ truth }) => isKit(truth.condition))],
    ["file formats", await sliceFolder(join(corpus, "formats"))],
  ]);

  const field = await sliceFolder(join(corpus, "field"));
  const wrong = field.filter((take) => !isRight(take)).map(({ name }) => name);
  console.log(`Field recordings: ${field.length - wrong.length} of ${field.length} right`, wrong);
}

function printGroups(groups: [string, Sliced[]][]): void {
  const row = (takes: Sliced[]) => ({
    takes: takes.length,
    "F ±50 ms": rounded(fMeasure(takes)),
    "F ±25 ms": rounded(fMeasure(takes, 0.025)),
    "exact count": takes.filter((t) => t.truth.attacks.length === t.manifest.clips.length).length,
  });
  console.table(Object.fromEntries(groups.map(([name, takes]) => [name, row(takes)])));
}

function speed(): void {
  console.log("findHits on 48 kHz mono, in processor time");
  // Bundled, so that the memory of a TypeScript loader is not counted.
  const script = join(root, "target/bench/slicing-speed.mjs");
  const entryPoints = [join(root, "scripts/bench/slicing-speed.ts")];
  buildSync({ entryPoints, outfile: script, bundle: true, platform: "node", format: "esm" });
  const time = (...args: string[]): Timing =>
    JSON.parse(execFileSync(process.execPath, [script, ...args]).toString());
  const rows = [1, 2, 5, 10].map((minutes) => {
    const { hits, seconds, peakBytes, sampleBytes } = time(String(minutes));
    const row = {
      hits,
      ms: Math.round(1000 * seconds),
      "× real time": Math.round((60 * minutes) / seconds),
      "peak MB": Math.round(peakBytes / 1e6),
      "3 × samples + 100 MB": Math.round((3 * sampleBytes) / 1e6 + 100),
    };
    return [`${minutes} min`, row];
  });
  console.table(Object.fromEntries(rows));

  const { seconds, peerSeconds = Number.NaN } = time("10", "peer");
  const times = `${seconds.toFixed(2)} s against aubiojs's ${peerSeconds.toFixed(2)} s`;
  console.log(
    `Ten minutes, by turns: ${times}, ${(peerSeconds / seconds).toFixed(1)} times as fast`,
  );
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}

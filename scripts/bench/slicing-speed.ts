// Times findHits against aubiojs, and measures its memory. Each length gets a process of its own,
// so that peak memory is that length's alone: `slicing-speed.ts MINUTES [peer]` prints JSON.
import { createRequire } from "node:module";
import { footstepTake } from "../examples/take.js";
import { library } from "./slicing-scores.js";

export interface Timing {
  hits: number;
  seconds: number;
  peerSeconds?: number;
  peakBytes: number;
  sampleBytes: number;
}

const SAMPLE_RATE = 48_000;
const ROUNDS = 5;
const WARM_UP_ROUNDS = 30;
/** aubio's own defaults for onsets. */
const [WINDOW, HOP] = [512, 256];

const samples = walk(Number(process.argv[2]));
const peer = process.argv[3] === "peer" ? await aubio() : undefined;
// The engine optimises the wasm as it runs, which would count against the shorter lengths.
for (let round = 0; round < WARM_UP_ROUNDS; round++) {
  await library.findHits({
    channels: [samples.subarray(0, 30 * SAMPLE_RATE)],
    sampleRate: SAMPLE_RATE,
  });
}
const ours: number[] = [];
const theirs: number[] = [];
let hits = 0;
for (let round = 0; round < ROUNDS; round++) {
  ours.push(
    await processorSeconds(async () => {
      hits = (await library.findHits({ channels: [samples], sampleRate: SAMPLE_RATE })).clips
        .length;
    }),
  );
  if (peer) theirs.push(await processorSeconds(peer));
}
const timing: Timing = {
  hits,
  seconds: median(ours),
  peerSeconds: peer && median(theirs),
  peakBytes: process.resourceUsage().maxRSS * 1024,
  sampleBytes: samples.byteLength,
};
console.log(JSON.stringify(timing));

function walk(minutes: number): Float32Array {
  const take = footstepTake({ steps: 24, sampleRate: SAMPLE_RATE }).samples;
  const whole = new Float32Array(minutes * 60 * SAMPLE_RATE);
  for (let at = 0; at < whole.length; at += take.length) {
    whole.set(take.subarray(0, whole.length - at), at);
  }
  return whole;
}

async function aubio(): Promise<() => void> {
  const { Onset } = await createRequire(import.meta.url)("aubiojs")();
  return () => {
    const detector = new Onset("default", WINDOW, HOP, SAMPLE_RATE);
    let found = 0;
    for (let at = 0; at + HOP <= samples.length; at += HOP) {
      if (detector.do(samples.subarray(at, at + HOP))) found++;
    }
    if (found === 0) throw new Error("aubiojs found no onset, so its time means nothing");
  };
}

/** Processor time, which other work on the machine disturbs less than the clock. */
async function processorSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

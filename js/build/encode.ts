import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { failure } from "../errors.js";
import { loadEncoder } from "../slice/encoders.js";
import { decodeFile } from "../slice/input.js";
import { Pacer } from "../slice/pacer.js";
import { Encoding, mp3File, mp3Run, opusFile } from "../wasm/tools.js";
import { clipsOf, type SourceClip } from "./clips.js";
import { digest, hashOf, newHash } from "./hash.js";
import {
  type Encoded,
  type EncodeRecipe,
  type Format,
  type Job,
  type Results,
  runFile,
  SAMPLE_RATE,
} from "./tasks.js";
import { writeWhole } from "./write-whole.js";

/** A shorter sound takes less memory whole than a stream does. */
const STREAMS_OVER = 20;
/** Decibels. Channels that have nothing in common lose 3. */
const MOST_LOST_IN_MONO = 6;
const BITRATES = [64, 96];
/** A codec's noise makes a step at a join. LAME cannot spend more on the ends alone, as Opus does. */
const JOINED_BOOST = 1.75;

interface Figures {
  loudness?: number;
  peakDb: number;
  isClipped: boolean;
  lostInMonoDb?: number;
  clickDb?: number;
}

type Layout = Pick<Encoded, "channels" | "lead" | "duration" | "overlap" | "pieceLength">;

let mp3Encoder: ReturnType<typeof loadEncoder> | undefined;

export function fileOfRuns(format: Format, runs: Uint8Array, channels: number): Uint8Array {
  return format === "ogg" ? opusFile(runs, channels) : mp3File(runs);
}

export async function encode(job: Job<EncodeRecipe>): Promise<Results["encode"]> {
  const bytes = readFileSync(job.source as string);
  if (hashOf(bytes) !== job.recipe.hash)
    throw failure("source-changed", "it changed while it was being read");
  const audio = await decodeFile(bytes, new Pacer(["decoding"], {}), true);
  const clips = await clipsOf(job.recipe, bytes, audio);
  const warnings = new Set(audio.warnings);
  if (audio.channels.length > 2)
    warnings.add(`its ${audio.channels.length} channels are mixed down to stereo`);
  const samples = [];
  for (const [index, clip] of clips.entries()) {
    const { stream, mono } = job.recipe;
    const streamsOver = stream === false ? undefined : stream ? 0 : STREAMS_OVER;
    const encoding = new Encoding(clip.channels, audio.sampleRate, {
      ...clip.region,
      mono,
      streamsOver,
    });
    try {
      const figures: Figures = encoding.figures();
      for (const warning of warningsOf(figures)) warnings.add(warning);
      const showProgress = () => job.progress.fill((index + encoding.progress()) / clips.length);
      samples.push({
        ...describe(clip, figures),
        ...(await writeRuns(job, index, encoding, showProgress)),
      });
    } finally {
      encoding.free();
    }
  }
  return { samples, warnings: [...warnings] };
}

function describe(
  { region, sourceStart, attack, cues, lap, peakDb: measured }: SourceClip,
  { peakDb, loudness }: Figures,
) {
  const loopStart = region.loopStart === undefined ? undefined : region.loopStart - sourceStart;
  return {
    sourceStart,
    attack,
    cues,
    loopStart,
    lap,
    peakDb,
    loudness,
    levelPeakDb: measured ?? peakDb,
  };
}

function* warningsOf({
  isClipped,
  peakDb,
  clickDb,
  loudness,
  lostInMonoDb = 0,
}: Figures): Generator<string> {
  if (isClipped) yield "it is clipped: its peaks are cut flat";
  else if (peakDb > 0) yield `it will clip: its peak is ${peakDb} dB over full scale`;
  if (clickDb !== undefined)
    yield `its loop clicks: the end meets the start with a step of ${clickDb} dBFS`;
  if (lostInMonoDb > MOST_LOST_IN_MONO)
    yield `its two channels cancel each other in mono, by ${lostInMonoDb} dB`;
  else if (loudness === undefined) yield "it is silent, or nearly";
}

async function writeRuns(
  { recipe, folder }: Job<EncodeRecipe>,
  sample: number,
  encoding: Encoding,
  showProgress: () => void,
) {
  const layout: Layout = encoding.layout();
  const bitrate = recipe.bitrate ?? (BITRATES[layout.channels - 1] as number);
  const tallies = recipe.formats.map((format) => ({ format, bytes: 0, hash: newHash() }));
  const runs: number[] = [];
  for (let channels = encoding.nextRun(); channels[0]; channels = encoding.nextRun()) {
    for (const tally of tallies) {
      const { format } = tally;
      const run =
        format === "ogg"
          ? encoding.opusRun(1000 * bitrate)
          : await encodeMp3(channels, encoding.isForJoining() ? JOINED_BOOST * bitrate : bitrate);
      const bytes = layout.pieceLength ? fileOfRuns(format, run, layout.channels) : run;
      writeWhole(join(folder, runFile(sample, runs.length, format)), bytes);
      tally.bytes += bytes.length;
      tally.hash.update(bytes);
    }
    runs.push(channels[0].length);
    showProgress();
  }
  const formats = tallies.map(({ format, bytes, hash }) => [format, { bytes, hash: digest(hash) }]);
  return { ...layout, runs, formats: Object.fromEntries(formats) as Encoded["formats"] };
}

/** At the quality that sounds about as Opus does at `bitrate`. */
export async function encodeMp3(channels: Float32Array[], bitrate: number): Promise<Uint8Array> {
  mp3Encoder ??= loadEncoder(
    "mp3",
    readFileSync(createRequire(import.meta.url).resolve("wasm-media-encoders/wasm/mp3")),
  );
  const vbrQuality = Math.max(Math.round(9 - bitrate / channels.length / 12), 0);
  const stream = (await mp3Encoder)(channels, {
    sampleRate: SAMPLE_RATE,
    outputSampleRate: SAMPLE_RATE,
    vbrQuality,
  });
  return mp3Run(stream, channels[0]?.length ?? 0);
}

// Which parts of a source become samples: a take's cuts, a variant from its attack on, or a region.

import type { Cue } from "../definitions/index.js";
import { readJSON } from "../definitions/json-text.js";
import { failure } from "../errors.js";
import { withPlan } from "../slice/plan.js";
import type {
  Clip,
  DecodedAudio,
  EditedManifest,
  Manifest,
  SliceSettings,
} from "../slice/types.js";
import { readMarkers } from "../wasm/tools.js";
import type { EncodeRecipe } from "./tasks.js";

/** A variant's tail is its maker's, so only what is this far under its peak is dropped. */
const SILENT_TAIL = 1 / 2000;
const VARIANT_FADE_OUT = 0.002;

export interface SourceClip {
  channels: Float32Array[];
  /** Seconds in those channels. */
  region: { start?: number; end?: number; loopStart?: number };
  sourceStart: number;
  attack: number;
  /** As the slicer measures it, without rumble. */
  peakDb?: number;
  cues: Cue[];
}

interface Markers {
  loopStart?: number;
  loopEnd?: number;
  cues: { frame: number; name: string; text?: string }[];
  warnings: string[];
}

/** Adds to the audio's warnings. */
export async function clipsOf(
  recipe: EncodeRecipe,
  bytes: Uint8Array,
  audio: DecodedAudio,
): Promise<SourceClip[]> {
  if (recipe.kind === "take") return cut(audio, correctionsOf(recipe), []);
  const markers: Markers = readMarkers(bytes);
  const cues = markers.cues.map(({ frame, ...cue }) => ({
    time: frame / audio.sampleRate,
    ...cue,
  }));
  if (recipe.kind === "variant" && Object.keys(recipe.region).length === 0) {
    const trimmed = recipe.cuts ? correctionsOf(recipe) : await trimming(audio);
    if (trimmed) return cut(audio, trimmed, cues);
  }
  const region = regionOf(recipe, markers, audio);
  return [{ channels: audio.channels, region, sourceStart: region.start ?? 0, attack: 0, cues }];
}

function correctionsOf({ cuts }: EncodeRecipe): SliceSettings {
  if (cuts === undefined) return {};
  const manifest = readJSON(cuts, "its .cuts.json") as EditedManifest;
  const { $schema: _, settings, ...rest } = manifest ?? {};
  return settings && Object.keys(rest).length === 0 ? settings : { manifest };
}

/** From the first hit on, so a reload's clicks all stay. Nothing, for a sound with no attack. */
async function trimming(audio: DecodedAudio): Promise<SliceSettings | undefined> {
  const { clips, excluded, source }: Manifest = await withPlan(audio, {}, [], async (plan) =>
    plan.manifest(),
  );
  const [first] = clips;
  if (!first) return undefined;
  const least = SILENT_TAIL * 10 ** (source.peakDb / 20);
  const isHeard = (sample: number) => Math.abs(sample) > least;
  const frames = Math.max(...audio.channels.map((channel) => channel.findLastIndex(isHeard) + 1));
  const end = Math.max(frames / audio.sampleRate, (clips.at(-1) as Clip).end);
  // A swell before the hit is a part of the sound.
  const start = Math.min(first.start, excluded[0]?.start ?? Infinity);
  const only = { start, attack: first.attack, end, inPool: true };
  return { manifest: { settings: { fadeOut: VARIANT_FADE_OUT }, clips: [only] } };
}

function cut(audio: DecodedAudio, settings: SliceSettings, cues: Cue[]): Promise<SourceClip[]> {
  return withPlan(audio, settings, [], async (plan) => {
    const { clips, warnings }: Manifest = plan.manifest();
    // The slicer's advice on 16-bit files does not apply here.
    audio.warnings = warnings.filter((warning) => !warning.includes("16-bit"));
    const pool = [...clips.entries()].filter(([, clip]) => clip.inPool);
    if (pool.length === 0) {
      throw failure(
        "no-hits",
        `it gives no clip to play: ${warnings.join("; ") || "it has no cuts"}`,
      );
    }
    return pool.map(([index, { start, attack, peakDb }]) => ({
      channels: plan.samples(index),
      region: {},
      sourceStart: start,
      attack: attack - start,
      peakDb,
      cues,
    }));
  });
}

/** A loop's region ends where the loop does, since nothing after that is ever played. */
function regionOf(
  { kind, region }: EncodeRecipe,
  markers: Markers,
  audio: DecodedAudio,
): SourceClip["region"] {
  const { start = 0, end } = region;
  const isCut = region.start !== undefined || end !== undefined;
  const seconds = (frame?: number) =>
    frame === undefined || isCut ? undefined : frame / audio.sampleRate;
  const marked = { start: seconds(markers.loopStart), end: seconds(markers.loopEnd) };
  const hasPoints = region.loopStart !== undefined || region.loopEnd !== undefined;
  if (!(region.loop ?? (kind === "loop" || hasPoints || marked.end !== undefined)))
    return { start, end };
  if (marked.end !== undefined) audio.warnings.push(...markers.warnings);
  return {
    start,
    loopStart: region.loopStart ?? marked.start ?? start,
    end: region.loopEnd ?? marked.end ?? end,
  };
}

// What the worker can do. A recording is decoded once, for all the work on it.
import {
  type DecodedAudio,
  decode,
  findHits,
  folderNames,
  type RecordedSettings,
  type SliceProgress,
  type SliceSettings,
  slice,
  type WorkOptions,
} from "heelstrike/slice";
import { isCancelled, Tasks } from "../shared/tasks.js";
import type { Cut, Settings } from "./cuts.js";
import { cutClips, measureCut } from "./excerpts.js";
import { joinClips, type PlacedClip } from "./join-clips.js";

export interface Source {
  /** The same number means the same bytes. */
  id: number;
  blob: Blob;
}

const DECODING_SHARE = 0.3;
const decoded = new Tasks<DecodedAudio>(3);

export const OPERATIONS = {
  async find(work: WorkOptions, source: Source, settings: SliceSettings) {
    return findHits(await audioOf(source, work), { ...settings, ...share(work, DECODING_SHARE) });
  },

  async slice(work: WorkOptions, source: Source, settings: SliceSettings) {
    return slice(await audioOf(source, work), { ...settings, ...share(work, DECODING_SHARE) });
  },

  async measure(work: WorkOptions, source: Source, cut: Cut, settings: Settings) {
    return measureCut(await audioOf(source, work), cut, settings);
  },

  async cut(work: WorkOptions, source: Source, cuts: Cut[], settings: Settings) {
    return cutClips(await audioOf(source, work), cuts, settings);
  },

  /** The loudest channel, to draw: a downmix could cancel. */
  async samples(work: WorkOptions, source: Source) {
    const { channels, sampleRate } = await audioOf(source, work);
    const energyOf = (channel: Float32Array) => channel.reduce((sum, x) => sum + x * x, 0);
    const energies = channels.length > 1 ? channels.map(energyOf) : [0];
    const loudest = channels[energies.indexOf(Math.max(...energies))] ?? channels[0];
    return { samples: loudest as Float32Array, sampleRate };
  },

  /** Leaves out each setting that is at its default, so that it follows a change of mode. */
  async withoutDefaults(_: WorkOptions, settings: RecordedSettings): Promise<Settings> {
    const silence = { channels: [new Float32Array(8000)], sampleRate: 8000 };
    const found = await findHits(silence, { mode: settings.mode });
    const defaults: Record<string, unknown> = { ...found.settings, mode: "hits" };
    const chosen = Object.entries(settings).filter(([key, value]) => value !== defaults[key]);
    return Object.fromEntries(chosen.filter(([, value]) => value !== null));
  },

  join: (work: WorkOptions, clips: PlacedClip[], duration: number) =>
    joinClips(clips, duration, work.signal),

  folderNames: async (_: WorkOptions, names: string[]) => folderNames(names),
};

async function audioOf(source: Source, work: WorkOptions): Promise<DecodedAudio> {
  const start = () => decode(source.blob, share(work, 0, DECODING_SHARE));
  try {
    return await decoded.run(source.id, start).done;
  } catch (error) {
    // The job that was decoding it may have been cancelled, while this one was not.
    if (isCancelled(error) && !work.signal?.aborted) return audioOf(source, work);
    throw error;
  }
}

function share({ signal, onProgress }: WorkOptions, from: number, to = 1): WorkOptions {
  const report = ({ stage, fraction }: SliceProgress) =>
    onProgress?.({ stage, fraction: from + (to - from) * fraction });
  return { signal, onProgress: report };
}

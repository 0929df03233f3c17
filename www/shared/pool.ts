import {
  type AudioEngine,
  EventDescription,
  RandomContainerAudioClip,
  SampleAudioClip,
} from "heelstrike";
import type { Clip, SliceResult } from "heelstrike/slice";

/** What the Slice view last showed, for the Mark view to walk with. */
export const sliced: {
  result?: SliceResult;
  /** The names of all the open takes, and this one's place among them. */
  takes: string[];
  index: number;
  onChange?(): void;
} = { takes: [], index: 0 };

/** Plays clips that exist only in memory. Once they are files, a game just calls `loadPool`. */
export class MemoryClips {
  readonly #audio: AudioEngine;
  readonly #id: string;
  #event: EventDescription | undefined;

  constructor(audio: AudioEngine, id: string) {
    this.#audio = audio;
    this.#id = id;
  }

  /** Loads the pool in place of what was loaded before. An empty pool gives no event. */
  loadPool(result: SliceResult): Promise<EventDescription | undefined> {
    const clips = result.manifest.clips.filter((clip) => clip.inPool);
    return this.load(result, clips, { pitchRandom: 50, avoidRepeatingLast: clips.length >> 1 });
  }

  async load({ files }: SliceResult, clips: Clip[], options = {}) {
    if (this.#event) this.#audio.unload(this.#event);
    if (clips.length === 0) return undefined;
    const samples = clips.map(({ file, gainDb, start, attack }) =>
      SampleAudioClip.from(URL.createObjectURL(new Blob([files.get(file) ?? ""])), {
        gain: gainDb,
        attack: attack - start,
      }),
    );
    const event = EventDescription.from(this.#id, RandomContainerAudioClip.from(samples, options));
    this.#event = event;
    await this.#audio.preload(event).finally(() => {
      for (const { url } of samples) URL.revokeObjectURL(url);
    });
    return event;
  }
}

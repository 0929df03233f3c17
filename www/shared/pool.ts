import {
  type AudioEngine,
  type EventDescription,
  type PoolEventOptions,
  poolEvent,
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
    return this.#load(result, result.manifest.clips);
  }

  /** Loads one clip in place of what was loaded before, in the pool or not, at its own pitch. */
  loadClip(result: SliceResult, index: number): Promise<EventDescription | undefined> {
    const clip = result.manifest.clips[index];
    return this.#load(result, clip ? [{ ...clip, inPool: true }] : [], { pitchRandom: 0 });
  }

  async #load({ files }: SliceResult, clips: Clip[], options?: PoolEventOptions) {
    if (this.#event) this.#audio.unload(this.#event);
    if (!clips.some((clip) => clip.inPool)) return undefined;
    const urls: string[] = [];
    const urlOf = (file: string) => {
      const url = URL.createObjectURL(new Blob([files.get(file) ?? ""]));
      urls.push(url);
      return url;
    };
    const event = poolEvent(this.#id, { clips }, urlOf, options);
    this.#event = event;
    await this.#audio.preload(event).finally(() => {
      for (const url of urls) URL.revokeObjectURL(url);
    });
    return event;
  }
}

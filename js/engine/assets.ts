import type { AudioClip, EventDescription, SampleAudioClip } from "../definitions/index.js";
import { failure, messageOf } from "../errors.js";
import type { Core } from "./core.js";
import { download } from "./download.js";

export interface PreloadOptions {
  /** Called at the start, and as each file settles. */
  onProgress?: (progress: { loaded: number; total: number }) => void;
}

interface File {
  /** The ways that samples spell its URL. */
  names: Set<string>;
  ready: Promise<void>;
  buffer?: AudioBuffer;
  unloaded: AbortController;
}

interface Hold {
  event: EventDescription;
  urls: Set<string>;
}

/**
 * Fetches and decodes each file once, and tells Rust what became of it.
 * @internal
 */
export class Assets {
  readonly #core: Core;
  readonly #files = new Map<string, File>();
  /** By event id: the latest event preloaded, and the URLs that it and earlier ones loaded. */
  readonly #holds = new Map<string, Hold>();
  readonly #preloaded = new WeakSet<EventDescription>();
  readonly #warned = new Set<string>();

  constructor(core: Core) {
    this.#core = core;
  }

  get decodedBytes(): number {
    let bytes = 0;
    for (const { buffer } of this.#files.values()) {
      if (buffer) bytes += buffer.length * buffer.numberOfChannels * 4;
    }
    return bytes;
  }

  set(name: string, buffer: AudioBuffer): void {
    const url = this.#core.resolve(name);
    const old = this.#files.get(url);
    const names = (old?.names ?? new Set<string>()).add(name);
    old?.unloaded.abort();
    const unloaded = new AbortController();
    this.#files.set(url, { names, buffer, ready: Promise.resolve(), unloaded });
    for (const each of names) this.#core.raw?.setAsset(each, buffer);
  }

  /** For a play, which has nobody to reject to. */
  loadUnasked(name: string): void {
    this.#load(name).catch((error) => this.warnOnce(name, messageOf(error)));
  }

  warnOnce(name: string, message: string): void {
    if (!this.#warned.has(name)) console.warn(`heelstrike: ${message}`);
    this.#warned.add(name);
  }

  async preload(events: EventDescription[], { onProgress }: PreloadOptions): Promise<void> {
    const wanted = new Map<string, string[]>();
    for (const event of events) {
      const earlier = this.#holds.get(event.id)?.urls ?? [];
      this.#holds.set(event.id, { event, urls: new Set([...earlier, ...this.#urlsOf(event)]) });
      this.#preloaded.add(event);
      for (const sample of samplesOf(event.rootClip)) {
        if (sample.stream && !this.#core.offline) continue;
        wanted.set(namesOf(sample).join("\n"), namesOf(sample));
      }
    }
    let loaded = 0;
    const report = () => {
      try {
        onProgress?.({ loaded, total: wanted.size });
      } catch (error) {
        console.error(error);
      }
    };
    const loads = [...wanted.values()].map((names) =>
      this.#loadFirstOf(names).finally(() => {
        loaded++;
        report();
      }),
    );
    report();
    const errors = (await Promise.allSettled(loads)).flatMap((result) =>
      result.status === "rejected" ? result.reason : [],
    );
    if (errors.length > 0)
      throw failure(errors[0].code, errors.map(messageOf).join("; "), errors[0]);
  }

  /** Keeps the files that another preloaded event still needs. */
  unload(events: EventDescription[]): void {
    const unwanted = events.flatMap((event) => {
      const hold = this.#holds.get(event.id);
      // Unloading the old version of a reloaded bank must leave the new one loaded.
      const isSuperseded = hold?.event !== event && this.#preloaded.has(event);
      if (!isSuperseded) this.#holds.delete(event.id);
      return [...this.#urlsOf(event), ...(hold?.urls ?? [])];
    });
    const held = new Set([...this.#holds.values()].flatMap(({ event }) => this.#urlsOf(event)));
    for (const url of unwanted) {
      if (!held.has(url)) this.#forget(url);
    }
  }

  clear(): void {
    for (const url of this.#files.keys()) this.#forget(url);
  }

  #forget(url: string): void {
    const file = this.#files.get(url);
    this.#files.delete(url);
    file?.unloaded.abort();
    for (const name of file?.names ?? []) this.#core.raw?.setAsset(name, undefined);
  }

  #urlsOf(event: EventDescription): string[] {
    const names = samplesOf(event.rootClip).flatMap(namesOf);
    return names.map((name) => this.#core.resolve(name));
  }

  /** Rejects with every URL's error. */
  async #loadFirstOf(names: string[]): Promise<void> {
    const decoded = names.find((name) => this.#files.get(this.#core.resolve(name))?.buffer);
    const errors: unknown[] = [];
    for (const name of decoded ? [decoded] : names) {
      try {
        return await this.#load(name);
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors;
  }

  /** Never calls Rust before its first `await`, because Rust may be its caller. */
  async #load(name: string): Promise<void> {
    const url = this.#core.resolve(name);
    const file = this.#files.get(url) ?? this.#begin(url);
    file.names.add(name);
    try {
      await file.ready;
    } catch (error) {
      if (file.unloaded.signal.aborted) return;
      // Forgotten, so that the next request tries again.
      if (this.#files.get(url) === file) this.#files.delete(url);
      this.#core.raw?.failAsset(name);
      throw error;
    }
    if (!file.unloaded.signal.aborted) this.#core.raw?.setAsset(name, file.buffer);
  }

  #begin(url: string): File {
    const { context, loadTimeout: timeout } = this.#core;
    const unloaded = new AbortController();
    const ready = download(url, { timeout, signal: unloaded.signal }).then(async (bytes) => {
      file.buffer = await context.decodeAudioData(bytes).catch((cause) => {
        const problem = "it is not audio, or not in a format that this browser plays";
        throw failure("decode-failed", `Could not decode ${url}: ${problem}`, cause);
      });
    });
    const file: File = { names: new Set(), ready, unloaded };
    this.#files.set(url, file);
    return file;
  }
}

function samplesOf(clip: AudioClip): SampleAudioClip[] {
  if (clip.type === "SampleAudioClip") return [clip];
  return "children" in clip ? clip.children.flatMap(samplesOf) : [];
}

function namesOf(sample: SampleAudioClip): string[] {
  return [sample.url, ...sample.fallbackUrls];
}

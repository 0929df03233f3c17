import type { HeelstrikeError } from "../errors.js";
import { delayOf, onTime } from "./built-formats.js";
import { decode, decodeAt, sizeOf } from "./decode.js";
import type { Download } from "./download.js";
import type { FileHost } from "./file-host.js";
import { fileRate } from "./file-rate.js";
import { mendJoins } from "./joins.js";
import { type BuiltLoop, closeLoop } from "./overlap.js";
import { Pieces } from "./pieces.js";
import { shortUrl } from "./urls.js";

/**
 * One URL's audio. With neither a buffer nor an error, it is loading or has been dropped.
 * @internal
 */
export interface StoredFile {
  readonly url: string;
  /** The ways that samples spell its URL. */
  readonly names: Set<string>;
  /** The times in it, in seconds, at which a loop or a sequence joins it to more sound. */
  readonly joins: Set<number>;
  /** If `heelstrike build` wrote it: the loops in it that have been closed. */
  closedLoops?: Set<string>;
  buffer?: AudioBuffer;
  /** The file's own rate, if its buffer was resampled from that. */
  resampledFrom?: number;
  error?: HeelstrikeError;
  /** On the `performance.now()` clock. */
  failedAt?: number;
  download?: Download;
  /** Whether a play has waited for it. */
  isUrgent?: boolean;
  /** It never rejects. */
  settled?: Promise<void>;
}

/**
 * Fetches and decodes each URL once, and keeps what became of it.
 * @internal
 */
export class FileStore {
  readonly pieces: Pieces;
  #decodedBytes = 0;
  /** Goes up whenever a buffer comes or goes. */
  revision = 0;
  readonly #host: FileHost;
  readonly #byUrl = new Map<string, StoredFile>();
  /** A name keeps its file, though a router changes the address that it was resolved against. */
  readonly #byName = new Map<string, StoredFile>();
  readonly #warned = new Set<string>();

  constructor(host: FileHost) {
    this.#host = host;
    this.pieces = new Pieces(host, (message) => this.warnOnce(message));
  }

  get decodedBytes(): number {
    return this.#decodedBytes + this.pieces.decodedBytes;
  }

  urlOf(name: string): string {
    return this.#byName.get(name)?.url ?? this.#host.network.resolve(name);
  }

  find(name: string): StoredFile | undefined {
    const file = this.#byUrl.get(this.urlOf(name));
    if (file) this.#name(file, name);
    return file;
  }

  /** Calls neither Rust nor users' code before it returns, because Rust may be its caller. */
  begin(name: string, isBuilt: boolean): StoredFile {
    const file = this.#add(name);
    if (isBuilt) file.closedLoops = new Set();
    file.settled = this.#load(file);
    return file;
  }

  /** Joins that are new to a resampled buffer need its file again. It plays on meanwhile. */
  addJoins(file: StoredFile, times: number[]): void {
    const known = file.joins.size;
    for (const time of times) file.joins.add(time);
    if (file.joins.size === known || !file.buffer || !file.resampledFrom || file.download) return;
    file.settled = this.#load(file);
  }

  closeLoop({ buffer, closedLoops }: StoredFile, loop: BuiltLoop): void {
    if (!buffer || !closedLoops || closedLoops.has(`${loop}`)) return;
    closedLoops.add(`${loop}`);
    closeLoop(buffer, loop);
  }

  supply(name: string, buffer: AudioBuffer): void {
    const names = this.find(name)?.names ?? [];
    const url = this.urlOf(name);
    this.drop(url);
    const file = this.#add(name, url);
    for (const each of names) this.#name(file, each);
    this.#setBuffer(file, buffer);
    this.#host.filesChanged();
  }

  /** Instances that are playing its buffer keep it. */
  drop(url: string): void {
    const file = this.#byUrl.get(url);
    if (!file) return;
    this.#byUrl.delete(url);
    for (const name of file.names) this.#byName.delete(name);
    file.download?.abort();
    this.#setBuffer(file, undefined);
  }

  clear(): void {
    for (const url of this.#byUrl.keys()) this.drop(url);
    this.pieces.clear();
  }

  /** For a play, which has nobody to reject to. */
  warnOnce(message: string): void {
    if (!this.#warned.has(message)) console.warn(`heelstrike: ${message}`);
    this.#warned.add(message);
  }

  #add(name: string, url = this.urlOf(name)): StoredFile {
    const file = { url, names: new Set<string>(), joins: new Set<number>() };
    this.#byUrl.set(url, file);
    this.#name(file, name);
    return file;
  }

  #name(file: StoredFile, name: string): void {
    file.names.add(name);
    this.#byName.set(name, file);
  }

  async #load(file: StoredFile): Promise<void> {
    const isKept = () => this.#byUrl.get(file.url) === file;
    try {
      const [name = ""] = file.names;
      // First, so that a format which this browser lacks is never fetched.
      const delay = file.closedLoops && !file.buffer ? await delayOf(this.#host.context, name) : 0;
      if (!isKept()) return;
      file.download = this.#host.network.download(file.url);
      if (file.isUrgent) file.download.hurry();
      const bytes = await file.download.bytes;
      const { context } = this.#host;
      const rate = fileRate(bytes);
      if (rate !== context.sampleRate) file.resampledFrom = rate;
      // Copied in any case, because a join may be added while it decodes.
      const copy = file.resampledFrom ? bytes.slice(0) : bytes;
      const buffer = file.buffer ?? onTime(await decode(context, copy, file.url), delay);
      if (file.resampledFrom && file.joins.size > 0) {
        await this.#mend(file, buffer, file.resampledFrom, bytes);
      }
      if (isKept()) this.#setBuffer(file, buffer);
    } catch (error) {
      if (file.buffer) this.#warnOfClick(file);
      else if (isKept()) Object.assign(file, { error, failedAt: performance.now() });
    }
    file.download = undefined;
    if (isKept()) this.#host.filesChanged();
  }

  async #mend(file: StoredFile, buffer: AudioBuffer, rate: number, bytes: ArrayBuffer) {
    try {
      const [name = ""] = file.names;
      const delay = file.closedLoops ? await delayOf(this.#host.context, name) : 0;
      mendJoins(buffer, onTime(await decodeAt(rate, bytes), delay), [...file.joins]);
    } catch {
      this.#warnOfClick(file);
    }
  }

  #warnOfClick({ url }: StoredFile): void {
    this.warnOnce(`${shortUrl(url)} may click at a join: it could not be read at its own rate`);
  }

  #setBuffer(file: StoredFile, buffer: AudioBuffer | undefined): void {
    this.#decodedBytes += sizeOf(buffer) - sizeOf(file.buffer);
    this.revision++;
    file.buffer = buffer;
  }
}

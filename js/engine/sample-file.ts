import type { HeelstrikeError } from "../errors.js";
import type { FileHost, FileStore, StoredFile } from "./file-store.js";
import { loadFailure } from "./load-failure.js";
import { Stream } from "./stream.js";
import { shortUrl } from "./urls.js";

/** A file that failed is asked for again by a play this much later, not on every frame. */
const RETRY_AFTER_MS = 2000;

/**
 * The audio of one sample: the first of its URLs that works. Rust keeps one for each sample.
 * @internal
 */
export class SampleFile {
  /** Its URLs as they were written, in the order to try them. */
  readonly names: string[];
  readonly #host: FileHost;
  readonly #store: FileStore;
  readonly #asksToStream: boolean;
  /** Empty unless the sample loops or is in a sequence. */
  readonly #joins: number[];
  /** The last answer of `#decoded`, which holds while the store is at `#revision`. */
  #ready: StoredFile | undefined;
  #revision = -1;
  /** The download that a play is waiting for. */
  #awaited: StoredFile | undefined;

  constructor(host: FileHost, store: FileStore, names: string[], stream: boolean, joins: number[]) {
    this.#host = host;
    this.#store = store;
    this.names = names;
    this.#asksToStream = stream;
    this.#joins = joins;
  }

  /** An offline context takes no media element, so there a stream is decoded whole. */
  get streams(): boolean {
    return this.#asksToStream && !this.#host.offline;
  }

  /**
   * Called by Rust. Gives the buffer, or `null` if every URL has failed, or `undefined` while it
   * loads. A new play goes ahead of preloads, and tries a failed file again after a while.
   */
  request(isNewPlay: boolean): AudioBuffer | null | undefined {
    const buffer = this.#decoded()?.buffer;
    if (buffer) return buffer;
    if (isNewPlay) this.#forgetFailures(RETRY_AFTER_MS);
    const file = this.#current();
    if (file && isNewPlay) this.#await(file);
    return file ? undefined : null;
  }

  /** For a preload. Resolves to every URL's error, or to none if one of them worked. */
  async load(): Promise<HeelstrikeError[]> {
    this.#forgetFailures(0);
    for (let file = this.#current(); file; file = this.#current()) {
      await file.settled;
      if (!file.error) return [];
    }
    return this.#errors();
  }

  /** Called by Rust. `id` is the instance's. */
  open(id: number, loop: boolean, offset: number): Stream {
    const { context, network } = this.#host;
    const urls = this.names.map((name) => network.resolve(name));
    return new Stream(context as AudioContext, {
      urls: [...urls],
      loop,
      offset,
      network,
      warn: (message) => this.#store.warnOnce(message),
      onEnd: () => this.#host.raw?.streamEnded(id, false),
      onFailure: () => {
        this.#store.warnOnce(`Could not stream ${urls.map(shortUrl).join(" or ")}`);
        this.#host.raw?.streamEnded(id, true);
      },
    });
  }

  #decoded(): StoredFile | undefined {
    if (this.#revision !== this.#store.revision) {
      this.#revision = this.#store.revision;
      this.#ready = this.#files().find((file) => file?.buffer);
      if (this.#ready) this.#store.addJoins(this.#ready, this.#joins);
    }
    return this.#ready;
  }

  /** A decoded file, or else the first that has not failed, which is begun if need be. */
  #current(): StoredFile | undefined {
    if (this.#decoded()) return this.#ready;
    for (const name of this.names) {
      const file = this.#store.find(name) ?? this.#store.begin(name);
      this.#store.addJoins(file, this.#joins);
      if (!file.error) return file;
    }
    return undefined;
  }

  /** Follows the fallbacks to their end, even if the play gives up before that. */
  #await(file: StoredFile): void {
    if (file === this.#awaited) return;
    this.#awaited = file;
    file.download?.hurry();
    file.settled?.then(() => {
      if (!file.error || !this.#host.raw) return;
      const next = this.#current();
      if (next) this.#await(next);
      else this.#store.warnOnce(loadFailure(this.#errors()).message);
    });
  }

  #forgetFailures(ageMs: number): void {
    const files = this.#files();
    const isOld = (file?: StoredFile): file is StoredFile =>
      performance.now() - (file?.failedAt ?? Infinity) >= ageMs;
    if (files.every(isOld)) for (const { url } of files) this.#store.drop(url);
  }

  #errors(): HeelstrikeError[] {
    return this.#files().flatMap((file) => file?.error ?? []);
  }

  #files(): (StoredFile | undefined)[] {
    return this.names.map((name) => this.#store.find(name));
  }
}

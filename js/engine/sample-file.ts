import type { HeelstrikeError } from "../errors.js";
import type { FileHost } from "./file-host.js";
import type { FileStore, StoredFile } from "./file-store.js";
import { loadFailure } from "./load-failure.js";
import type { BuiltLoop } from "./overlap.js";
import { PiecedFile } from "./pieced-file.js";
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
  /** Only for a built file. Its overlap is 0 unless it loops. */
  #builtLoop: BuiltLoop | undefined;
  #pieces: PiecedFile | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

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
    if (buffer && this.#pieces?.loadAll(isNewPlay))
      return this.#pieces.hasFailed ? null : undefined;
    if (buffer) return buffer;
    if (isNewPlay) this.#forgetFailures(RETRY_AFTER_MS);
    const file = this.#current();
    if (file && isNewPlay) this.#await(file);
    return file || this.#retriesLater() ? undefined : null;
  }

  /** For a preload. Resolves to every URL's error, or to none if one of them worked. */
  async load(): Promise<HeelstrikeError[]> {
    this.#forgetFailures(0);
    for (let file = this.#current(); file; file = this.#current()) {
      await file.settled;
      if (!file.error) return (this.#decoded() && this.#pieces?.loadAll(true)) ?? [];
    }
    return this.#errors();
  }

  /** Called by Rust. */
  noteBuilt(...loop: BuiltLoop): void {
    this.#builtLoop = loop;
  }

  /** Called by Rust. */
  notePieces(count: number, length: number, lead: number): void {
    const layout = { count, length, lead, joins: this.#joins };
    this.#pieces = new PiecedFile(this.#host, this.#store.pieces, layout);
  }

  /** Called by Rust. The first piece is a file like any other, for as long as that is loaded. */
  piece(index: number, isNear: boolean): AudioBuffer | undefined {
    // That one also says which format works.
    const first = this.#pieces?.first ? this.#decoded()?.buffer : this.request(true);
    if (!this.#pieces?.first) return undefined;
    return (index === 0 && first) || this.#pieces?.ask(index, isNear).buffer;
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
      const files = this.#files();
      this.#ready = files.find((file) => file?.buffer);
      if (this.#ready) {
        this.#addJoins(this.#ready);
        if (this.#pieces) this.#pieces.first = this.names[files.indexOf(this.#ready)] as string;
        else if (this.#builtLoop?.[2]) this.#store.closeLoop(this.#ready, this.#builtLoop);
      }
    }
    return this.#ready;
  }

  /** A decoded file, or else the first that has not failed, which is begun if need be. */
  #current(): StoredFile | undefined {
    if (this.#decoded()) return this.#ready;
    for (const name of this.names) {
      const file = this.#store.find(name) ?? this.#store.begin(name, !!this.#builtLoop);
      this.#addJoins(file);
      if (!file.error) return file;
    }
    return undefined;
  }

  /** A long sound waits out a failing network, for as long as anything asks for it. */
  #retriesLater(): boolean {
    if (!this.#pieces || this.#host.offline) return false;
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      this.#forgetFailures(0);
      this.#host.filesChanged();
    }, RETRY_AFTER_MS / 2);
    return true;
  }

  #addJoins(file: StoredFile): void {
    this.#store.addJoins(file, this.#pieces?.joinsIn(0) ?? this.#joins);
  }

  /** Follows the fallbacks to their end, even if the play gives up before that. */
  #await(file: StoredFile): void {
    if (file === this.#awaited) return;
    this.#awaited = file;
    file.isUrgent = true;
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

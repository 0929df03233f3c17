import type { HeelstrikeError } from "../errors.js";
import type { FileHost } from "./file-host.js";
import type { FileStore, StoredFile } from "./file-store.js";
import { loadFailure } from "./load-failure.js";
import type { BuiltLoop } from "./overlap.js";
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
  #built: { loop: BuiltLoop; pieces: number } | undefined;
  /** The name that has worked, which says the format of its other pieces. */
  #chosen = "";
  /** An offline context cannot wait for a piece, so all are loaded first. `true` once they are. */
  #allPieces: Promise<HeelstrikeError[]> | true | undefined;
  #lacksPieces = false;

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
    if (buffer && this.#loadAllPieces(isNewPlay)) return this.#lacksPieces ? null : undefined;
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
      if (!file.error) return (this.#decoded() && this.#loadAllPieces(true)) ?? [];
    }
    return this.#errors();
  }

  /** Called by Rust. */
  noteBuilt(loopStart: number, loopEnd: number, overlap: number, pieces: number): void {
    this.#built = { loop: [loopStart, loopEnd, pieces > 0 ? 0 : overlap], pieces };
  }

  /** Called by Rust. The first piece is a file like any other, for as long as that is loaded. */
  piece(index: number, isNear: boolean): AudioBuffer | undefined {
    const first = this.#decoded()?.buffer;
    return (index === 0 && first) || this.#store.pieces.ask(this.#chosen, index, isNear).buffer;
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
        this.#chosen = this.names[files.indexOf(this.#ready)] as string;
        this.#addJoins(this.#ready);
        if (this.#built?.loop[2]) this.#store.closeLoop(this.#ready, this.#built.loop);
      }
    }
    return this.#ready;
  }

  /** A decoded file, or else the first that has not failed, which is begun if need be. */
  #current(): StoredFile | undefined {
    if (this.#decoded()) return this.#ready;
    for (const name of this.names) {
      const file = this.#store.find(name) ?? this.#store.begin(name, !!this.#built);
      this.#addJoins(file);
      if (!file.error) return file;
    }
    return undefined;
  }

  #addJoins(file: StoredFile): void {
    if (!this.#built?.pieces) this.#store.addJoins(file, this.#joins);
  }

  /** Gives nothing unless there are pieces to wait for, or some that have failed. */
  #loadAllPieces(mayRetry: boolean): Promise<HeelstrikeError[]> | undefined {
    const count = this.#built?.pieces;
    if (!count || !this.#host.offline || this.#allPieces === true) return undefined;
    if (this.#allPieces && !(mayRetry && this.#lacksPieces)) return this.#allPieces;
    const ask = (_: unknown, index: number) =>
      this.#store.pieces.ask(this.#chosen, index + 1, true);
    const pieces = Array.from({ length: count - 1 }, ask);
    this.#lacksPieces = false;
    this.#allPieces = Promise.all(pieces.map(({ work }) => work)).then(() => {
      const errors = pieces.flatMap(({ error }) => error ?? []);
      this.#lacksPieces = errors.length > 0;
      if (!this.#lacksPieces) this.#allPieces = true;
      this.#host.filesChanged();
      return errors;
    });
    return this.#allPieces;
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

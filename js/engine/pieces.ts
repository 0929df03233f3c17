import { pieceUrl } from "../bank-urls.js";
import type { HeelstrikeError } from "../errors.js";
import { delayOf, onTime } from "./built-formats.js";
import { decode, sizeOf } from "./decode.js";
import type { Download } from "./download.js";
import type { FileHost } from "./file-host.js";

/** The wait before a piece is tried again doubles from the one to the other. */
const FIRST_RETRY_MS = 125;
const LAST_RETRY_MS = 2000;

interface Piece {
  isAsked: boolean;
  download?: Download;
  bytes?: ArrayBuffer;
  buffer?: AudioBuffer;
  /** A download or a decoding. It never rejects. */
  work?: Promise<void>;
  error?: HeelstrikeError;
  failures: number;
  /** On the `performance.now()` clock. */
  retryAt: number;
}

/**
 * The pieces of long sounds, each for as long as Rust goes on asking for it.
 * @internal
 */
export class Pieces {
  decodedBytes = 0;
  readonly #host: FileHost;
  readonly #warn: (message: string) => void;
  readonly #byName = new Map<string, Piece>();

  constructor(host: FileHost, warn: (message: string) => void) {
    this.#host = host;
    this.#warn = warn;
  }

  /** Has it fetched, and decoded too if it is near. `first` is the name of piece 0. */
  ask(first: string, index: number, isNear: boolean): Piece {
    const name = pieceUrl(first, index);
    const piece = this.#byName.get(name) ?? { isAsked: true, failures: 0, retryAt: 0 };
    this.#byName.set(name, piece);
    piece.isAsked = true;
    const hasEnough = piece.buffer || (piece.bytes && !isNear);
    if (!hasEnough && !piece.work && performance.now() >= piece.retryAt) {
      piece.work = this.#advance(name, piece, isNear);
    }
    if (isNear) piece.download?.hurry();
    return piece;
  }

  dropUnasked(): void {
    for (const [name, piece] of this.#byName) {
      if (!piece.isAsked) this.#drop(name, piece);
      piece.isAsked = false;
    }
  }

  clear(): void {
    for (const [name, piece] of this.#byName) this.#drop(name, piece);
  }

  #drop(name: string, piece: Piece): void {
    this.#byName.delete(name);
    piece.download?.abort();
    this.decodedBytes -= sizeOf(piece.buffer);
  }

  async #advance(name: string, piece: Piece, isNear: boolean): Promise<void> {
    const { network, context } = this.#host;
    const [url, isKept] = [network.resolve(name), () => this.#byName.get(name) === piece];
    try {
      // A page that was sent in its place must not be kept by the cache.
      piece.download ??= network.download(url, piece.failures > 0 ? "reload" : undefined);
      piece.bytes = await piece.download.bytes;
      if (isNear && isKept()) {
        const buffer = onTime(
          await decode(context, piece.bytes, url),
          await delayOf(context, name),
        );
        if (isKept()) this.decodedBytes += sizeOf(buffer);
        Object.assign(piece, { buffer, error: undefined });
      }
    } catch (error) {
      const wait = Math.min(FIRST_RETRY_MS * 2 ** piece.failures++, LAST_RETRY_MS);
      const retryAt = performance.now() + wait;
      Object.assign(piece, { download: undefined, bytes: undefined, error, retryAt });
      // One failure on a phone's network is not worth a word.
      if (isKept() && piece.failures === 3) {
        this.#warn(`${piece.error?.message}. It will be tried until it comes`);
      }
    }
    piece.work = undefined;
    if (isKept() && !piece.error) this.#host.filesChanged();
  }
}

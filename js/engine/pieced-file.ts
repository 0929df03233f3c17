import type { HeelstrikeError } from "../errors.js";
import type { FileHost } from "./file-host.js";
import type { Pieces } from "./pieces.js";

/**
 * The pieces of one sample. Times are seconds.
 * @internal
 */
export class PiecedFile {
  /** The name of piece 0, in the format that has worked. */
  first = "";
  /** Whether `loadAll` has failed. */
  hasFailed = false;
  /** `true` once all have come. */
  #all: Promise<HeelstrikeError[]> | true | undefined;

  constructor(
    readonly host: FileHost,
    readonly store: Pieces,
    readonly layout: { count: number; length: number; lead: number; joins: number[] },
  ) {}

  ask(index: number, isNear: boolean) {
    return this.store.ask(this.first, index, this.joinsIn(index), isNear);
  }

  /** As times in that piece's own file. */
  joinsIn(index: number): number[] {
    const { length, lead, joins } = this.layout;
    const times = joins.map((time) => time - index * length);
    return times.filter((time) => time >= 0 && time < length + lead / 2).map((time) => time + lead);
  }

  /** An offline context cannot wait for a piece. Gives nothing if none is lacking. */
  loadAll(mayRetry: boolean): Promise<HeelstrikeError[]> | undefined {
    if (!this.host.offline || this.#all === true) return undefined;
    if (this.#all && !(mayRetry && this.hasFailed)) return this.#all;
    const pieces = Array.from({ length: this.layout.count - 1 }, (_, index) =>
      this.ask(index + 1, true),
    );
    this.hasFailed = false;
    this.#all = Promise.all(pieces.map(({ work }) => work)).then(() => {
      const errors = pieces.flatMap(({ error }) => error ?? []);
      this.hasFailed = errors.length > 0;
      if (!this.hasFailed) this.#all = true;
      this.host.filesChanged();
      return errors;
    });
    return this.#all;
  }
}

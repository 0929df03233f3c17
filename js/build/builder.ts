import { relative, resolve, sep } from "node:path";
import { isClutter, isSource } from "../folder/sounds.js";
import { assemble, type Built } from "./assemble.js";
import { Cache, usualCache } from "./cache.js";
import { Sources } from "./sources.js";
import { codeVersion, Workers } from "./workers.js";

export type { Built };

/** An editor saves in several steps, and a copy brings many files. */
const SETTLE_MS = 60;
const PROGRESS_MS = 100;

export interface BuilderOptions {
  /** The bank's id, unless its bank.json gives one. */
  id?: string;
  /** Where encoded audio is kept between builds. */
  cache?: string;
  onProgress?: (progress: { stage: string; fraction: number }) => void;
}

/** Builds one sound folder, any number of times. Each build encodes only what no earlier one has. */
export class FolderBuilder {
  readonly folder: string;
  readonly #options: BuilderOptions;
  readonly #cache: Cache;
  readonly #workers: Workers;
  readonly #closers: (() => unknown)[] = [];
  #latest: Promise<unknown> = Promise.resolve();

  constructor(folder: string, options: BuilderOptions = {}) {
    this.folder = resolve(folder);
    this.#options = options;
    this.#cache = new Cache(
      resolve(options.cache ?? usualCache(this.folder)),
      this.folder,
      codeVersion(),
    );
    this.#workers = new Workers(this.#cache);
  }

  /** It begins when any earlier one is over. */
  build(): Promise<Built> {
    const built = this.#latest.then(() => this.#build());
    this.#latest = built.catch(() => {});
    return built;
  }

  /** Calls back after its sources change, and never twice at once. Resolves when it is watching. */
  async watch(onChange: () => Promise<void>): Promise<void> {
    const { watch } = await import("chokidar");
    const inside = (path: string) => relative(this.folder, path).split(sep);
    const watcher = watch(this.folder, {
      ignoreInitial: true,
      atomic: false,
      ignored: (path) => inside(path).some((name) => name !== ".." && isClutter(name)),
    });
    let [timer, isQueued, calls] = [
      undefined as NodeJS.Timeout | undefined,
      false,
      Promise.resolve(),
    ];
    const call = () => {
      if (isQueued) return;
      isQueued = true;
      calls = calls.then(() => {
        isQueued = false;
        return watcher.closed ? undefined : onChange();
      });
    };
    watcher.on("all", (event, path) => {
      if (!event.endsWith("Dir") && !isSource(inside(path).join("/"))) return;
      clearTimeout(timer);
      timer = setTimeout(call, SETTLE_MS);
    });
    // The build that follows meets the same trouble, and names it.
    watcher.on("error", call);
    this.#closers.push(
      () => clearTimeout(timer),
      () => watcher.close(),
    );
    await new Promise<void>((ready) => watcher.once("ready", ready));
  }

  async close(): Promise<void> {
    await Promise.all(this.#closers.splice(0).map((close) => close()));
    await this.#workers.close();
  }

  async #build(): Promise<Built> {
    const workers = this.#workers;
    workers.begin();
    this.#cache.begin();
    const timer = setInterval(() => {
      const { done, total, fraction } = workers.progress();
      if (done < total)
        this.#options.onProgress?.({ stage: `encoding ${done + 1} of ${total}`, fraction });
    }, PROGRESS_MS);
    try {
      return await assemble(new Sources(this.folder, this.#cache), workers, this.#options.id);
    } catch (error) {
      // The next build must not wait behind work that may no longer be wanted.
      if (workers.progress().done < workers.handedOut) await workers.close();
      throw error;
    } finally {
      clearInterval(timer);
    }
  }
}

import type { ViteDevServer } from "vite";
import type { Problems } from "./problems.js";

/** The last good result of an import under the dev server, made again whenever its files change. */
export class LiveResult<Result> {
  value: Result | undefined;
  #error: unknown;
  readonly #first: Promise<void>;
  #hasFailedAPage = false;

  constructor(
    readonly file: string,
    readonly server: ViteDevServer,
    readonly problems: Problems,
    readonly steps: {
      make(): Promise<Result>;
      watch(onChange: () => Promise<void>): Promise<void>;
      /** Tells running pages. */
      announce(result: Result): void;
    },
  ) {
    this.#first = steps
      .watch(() => this.#first.then(() => this.#remake()))
      .then(() => this.#make());
  }

  /** Rejects while there has never been a good one. */
  async get(): Promise<Result> {
    await this.#first;
    if (this.value) return this.value;
    this.#hasFailedAPage = true;
    throw this.#error;
  }

  async #make(): Promise<void> {
    try {
      this.value = await this.steps.make();
      this.problems.remove(this.file);
    } catch (error) {
      this.#error = error;
      this.problems.add(this.file, error);
    }
  }

  async #remake(): Promise<void> {
    const before = this.value;
    await this.#make();
    if (!this.value || this.value === before) return;
    this.steps.announce(this.value);
    // That page's game never started.
    if (this.#hasFailedAPage) this.server.ws.send({ type: "full-reload" });
    this.#hasFailedAPage = false;
  }
}

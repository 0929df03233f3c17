import type { ServerResponse } from "node:http";
import { relative, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isIgnored } from "./folder-files.js";

/** chokidar drops a change that comes within 50 ms of the last, so pages look after that. */
const QUIET_MS = 80;

/** Tells the open pages that something in a folder has changed. It watches once one is open. */
export class ChangeFeed {
  readonly #folder: string;
  readonly #pages = new Set<ServerResponse>();
  #buildProblem: string | undefined;
  #watcher: FSWatcher | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  add(page: ServerResponse): void {
    page.writeHead(200, { "content-type": "text/event-stream" });
    page.write(`retry: 1000\n${this.#message()}`);
    this.#pages.add(page);
    page.on("close", () => this.#pages.delete(page));
    const announce = () => this.#announce();
    this.#watcher ??= watch(this.#folder, {
      ignoreInitial: true,
      followSymlinks: false,
      ignored: (path) => relative(this.#folder, path).split(sep).some(isIgnored),
    })
      .on("all", announce)
      .on("ready", announce)
      .on("error", (error) => console.warn(`The studio may miss outside changes: ${error}`));
  }

  showBuildProblem(problem: string | undefined): void {
    this.#buildProblem = problem;
    this.#announce();
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
    for (const page of this.#pages) page.end();
    this.#pages.clear();
    await this.#watcher?.close();
  }

  #message(): string {
    return `data: ${JSON.stringify({ buildProblem: this.#buildProblem })}\n\n`;
  }

  #announce(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      for (const page of this.#pages) page.write(this.#message());
    }, QUIET_MS);
  }
}

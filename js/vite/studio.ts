import { existsSync, mkdirSync, readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import type { ViteDevServer } from "vite";
import { hashOf } from "../build/hash.js";
import { writeIfChanged } from "../build/output.js";
import { printable } from "../cli/terminal.js";
import { messageOf } from "../errors.js";
import { type StudioHandler, studioHandler } from "../studio/handler.js";

const ADDRESS = "/@heelstrike/studio";

/** A studio on the dev server for each sound folder that the game imports. */
export class Studios {
  readonly #server: ViteDevServer;
  /** The file in which the folders are kept for the next start. */
  readonly #list: string;
  readonly #byFolder = new Map<string, StudioHandler>();

  constructor(server: ViteDevServer) {
    this.#server = server;
    this.#list = join(server.config.cacheDir, `heelstrike-${hashOf(server.config.root)}.txt`);
    server.middlewares.use((request, response, next) => {
      const pass = ([handler, ...rest]: StudioHandler[]): void =>
        handler ? handler(request, response, () => pass(rest)) : next();
      pass([...this.#byFolder.values()]);
    });
    // With a warm cache, Vite reads no import until the game is opened.
    const listed = existsSync(this.#list) ? readFileSync(this.#list, "utf8").split("\n") : [];
    for (const folder of listed.filter((each) => existsSync(each))) this.open(folder);
  }

  showBuildProblem(folder: string, problem: string | undefined): void {
    this.#byFolder.get(folder)?.showBuildProblem(problem);
  }

  /** Says where it is, the first time. */
  open(folder: string): void {
    if (this.#byFolder.has(folder)) return;
    const { config, httpServer } = this.#server;
    const base = `${ADDRESS}${this.#byFolder.size > 0 ? `-${this.#byFolder.size + 1}` : ""}/`;
    const name = printable(basename(folder));
    try {
      this.#byFolder.set(folder, studioHandler({ folder, base }));
    } catch (error) {
      return void config.logger.warn(
        `[heelstrike] ${name} has no studio: ${printable(messageOf(error))}`,
      );
    }
    mkdirSync(config.cacheDir, { recursive: true });
    writeIfChanged(this.#list, [...this.#byFolder.keys()].join("\n"));
    const announce = () => {
      // A server that is part of another has no address of its own.
      const { port } = (httpServer?.address() ?? {}) as Partial<AddressInfo>;
      const origin = port ? `${config.server.https ? "https" : "http"}://localhost:${port}` : "";
      config.logger.info(`[heelstrike] The studio for ${name} is at ${origin}${base}`);
    };
    if (httpServer?.listening === false) httpServer.once("listening", announce);
    else announce();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byFolder.values()].map((handler) => handler.close()));
  }
}

import { createReadStream, mkdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, join, posix, relative, sep } from "node:path";
import { pipeline } from "node:stream";
import type { ResolvedConfig, Rollup, ViteDevServer } from "vite";
import { type Built, FolderBuilder } from "../build/builder.js";
import { hashedName, hashOf } from "../build/hash.js";
import { checkTypesFile, writeIfChanged } from "../build/output.js";
import { bankText, typesText } from "../build/texts.js";
import { printable, progressLine } from "../cli/terminal.js";
import { WATCH_BANK } from "../live-bank.js";
import { LiveResult } from "./live-result.js";
import { FOLLOW_PROBLEMS, type Problems } from "./problems.js";

/** One `?bank` import. */
export class BankImport {
  readonly folder: string;
  readonly #config: ResolvedConfig;
  readonly #typesFolder: string | false;
  readonly #builder: FolderBuilder;
  readonly #progress: ReturnType<typeof progressLine>;
  /** Where the dev server has its files. */
  readonly #address: string;
  /** Those of every build so far, since a game may still be streaming an earlier one's. */
  readonly #served = new Map<string, string>();
  #live: LiveResult<Built> | undefined;
  #warnings: string[] = [];

  constructor(folder: string, config: ResolvedConfig, typesFolder: string | false) {
    // Two folders must not replace each other, as two banks with one id would.
    const id = relative(config.root, folder).split(sep).join("/").normalize("NFC") || ".";
    this.folder = folder;
    this.#config = config;
    this.#typesFolder = typesFolder;
    this.#address = `/@heelstrike/${hashOf(id).slice(0, 8)}/`;
    this.#progress = progressLine(id);
    const onProgress = config.logLevel === "silent" ? undefined : this.#progress.show;
    this.#builder = new FolderBuilder(folder, { id, onProgress });
  }

  async moduleToShip(context: Rollup.PluginContext): Promise<string> {
    const { bank, files } = await this.#build();
    const emit = (name: string, source: string | Uint8Array) =>
      context.emitFile({
        type: "asset",
        fileName: posix.join(this.#config.build.assetsDir, name),
        source,
      });
    for (const [name, path] of files) emit(name, readFileSync(path));
    context.addWatchFile(this.folder);
    const text = bankText(bank);
    const reference = emit(hashedName(basename(this.folder), hashOf(text), "json"), text);
    return `export default new URL(import.meta.ROLLUP_FILE_URL_${reference});`;
  }

  async moduleToServe(server: ViteDevServer, problems: Problems): Promise<string> {
    const event = `heelstrike:bank:${this.#address}`;
    this.#live ??= new LiveResult(this.folder, server, problems, {
      make: () => this.#build(),
      watch: (onChange) => this.#builder.watch(onChange),
      announce: () => server.ws.send(event),
    });
    await this.#live.get();
    const path = posix.join(this.#config.base, this.#address, "bank.json");
    return `
const bank = new URL(${JSON.stringify(path)}, "" + import.meta.url);
if (import.meta.hot) {
  const listeners = new Set();
  let reloads = Promise.resolve();
  bank[Symbol.for("${WATCH_BANK}")] = (listener) => listeners.add(listener);
  import.meta.hot.on(${JSON.stringify(event)}, () => {
    for (const listener of listeners) {
      reloads = reloads.then(listener).then((stays) => stays || listeners.delete(listener), console.error);
    }
  });
  ${FOLLOW_PROBLEMS}
}
export default bank;`;
  }

  /** Returns whether the request was for one of its files. */
  serve({ url = "" }: IncomingMessage, response: ServerResponse): boolean {
    const name = url.split("?")[0]?.split(this.#address)[1];
    if (name === undefined) return false;
    const [bank, path] = [this.#live?.value?.bank, this.#served.get(name)];
    if (bank && name === "bank.json") {
      response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
      response.end(bankText(bank));
    } else if (path) {
      response.writeHead(200, {
        "content-type": "application/octet-stream",
        "cache-control": "no-cache",
      });
      pipeline(createReadStream(path), response, () => {});
    } else {
      response.writeHead(404).end();
    }
    return true;
  }

  close(): Promise<void> {
    return this.#builder.close();
  }

  async #build(): Promise<Built> {
    const built = await this.#builder.build().finally(this.#progress.clear);
    for (const [name, path] of built.files) this.#served.set(name, path);
    for (const warning of built.report.warnings.filter((each) => !this.#warnings.includes(each))) {
      this.#config.logger.warn(`[heelstrike] ${printable(warning)}`);
    }
    this.#warnings = built.report.warnings;
    if (this.#typesFolder) {
      const path = join(this.#typesFolder, `${basename(this.folder)}.bank.d.ts`);
      mkdirSync(this.#typesFolder, { recursive: true });
      checkTypesFile(path);
      writeIfChanged(path, typesText(built.bank, ["heelstrike/client"]));
    }
    return built;
  }
}

import { basename, resolve } from "node:path";
import type { ResolvedConfig, Rollup, ViteDevServer } from "vite";
import { projectThree, readMarkup, readSource } from "../cli/mark-files.js";
import { printable } from "../cli/terminal.js";
import type { Markup } from "../contact/markup.js";
import { failure } from "../errors.js";
import { analyze } from "../mark/analyze.js";
import { load } from "../mark/load.js";
import { LiveResult } from "./live-result.js";
import { FOLLOW_PROBLEMS, type Problems } from "./problems.js";

/** An exporter writes a rig in several steps. */
const SETTLE_MS = 100;

/** One `?contacts` import. */
export class ContactsImport {
  readonly #rig: string;
  readonly #corrections: string;
  readonly #config: ResolvedConfig;
  #live: LiveResult<Markup> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(rig: string, config: ResolvedConfig) {
    this.#rig = rig;
    this.#corrections = rig.replace(/(\.[^./\\]*)?$/, ".contacts.json");
    this.#config = config;
  }

  async moduleToShip(context: Rollup.PluginContext): Promise<string> {
    for (const file of [this.#rig, this.#corrections]) context.addWatchFile(file);
    return `export default ${literal(await this.#measure())};`;
  }

  async moduleToServe(server: ViteDevServer, problems: Problems): Promise<string> {
    const event = `heelstrike:contacts:${this.#rig}`;
    this.#live ??= new LiveResult(this.#rig, server, problems, {
      make: () => this.#measure(),
      watch: async (onChange) => this.#watch(server, onChange),
      announce: (markup) => {
        const module = server.moduleGraph.getModuleById(`\0heelstrike:contacts:${this.#rig}.js`);
        if (module) server.moduleGraph.invalidateModule(module);
        server.ws.send(event, markup);
      },
    });
    // Trackers follow a markup that is given other clips.
    return `
const markup = ${literal(await this.#live.get())};
if (import.meta.hot) {
  import.meta.hot.on(${JSON.stringify(event)}, (next) => Object.assign(markup, { events: undefined }, next));
  ${FOLLOW_PROBLEMS}
}
export default markup;`;
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
  }

  #watch({ watcher }: ViteDevServer, onChange: () => Promise<void>): void {
    const files = [this.#rig, this.#corrections];
    let calls = Promise.resolve();
    watcher.add(files).on("all", (_, path) => {
      if (!files.includes(resolve(path))) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        calls = calls.then(onChange);
      }, SETTLE_MS);
    });
  }

  async #measure(): Promise<Markup> {
    const [kit, name] = [projectThree(this.#config.root), basename(this.#rig)];
    const keep = await readMarkup(this.#corrections);
    const rig = await load(kit, [await readSource(this.#rig)]);
    if (rig.clips.length === 0) {
      if (keep) return keep;
      throw failure(
        "no-clips",
        `${name} has no animation clips. Mark it with its clip files, into ${basename(this.#corrections)}`,
      );
    }
    // Clips that came from other files were measured when those were at hand.
    const stored = Object.entries(keep?.clips ?? {});
    const isOwn = ([clip]: [string, unknown]) => rig.clips.some((each) => each.name === clip);
    const own = keep && { ...keep, clips: Object.fromEntries(stored.filter(isOwn)) };
    const { markup, warnings } = await analyze(kit, rig.root, rig.clips, { name, keep: own });
    for (const warning of warnings)
      this.#config.logger.warn(`[heelstrike] ${printable(`${name}: ${warning}`)}`);
    return { ...markup, clips: { ...Object.fromEntries(stored), ...markup.clips } };
  }
}

/** A clip named "__proto__" would not survive as code. */
function literal(markup: Markup): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(markup))})`;
}

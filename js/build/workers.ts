import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { Tinypool } from "tinypool";
import type { Outcome } from "../build-worker.js";
import { distFolder } from "../dist-folder.js";
import { failure } from "../errors.js";
import type { Cache } from "./cache.js";
import { hashOf } from "./hash.js";
import type { Recipe, Results } from "./tasks.js";

/** Each may hold an hour of decoded audio. */
const MOST_THREADS = 8;
const IDLE_MS = 60_000;

export interface Done<Kind extends Recipe> {
  /** Its folder in the cache. */
  key: string;
  result: Results[Kind["task"]];
}

/** The script names its chunks by their content, so this changes with any of the code. */
export function codeVersion(): string {
  return hashOf(readFileSync(script()));
}

/** Gives each task's result from the cache, or else has a thread work it out. */
export class Workers {
  /** Those of the present build, by key. */
  readonly #tasks = new Map<string, Promise<unknown>>();
  readonly #cache: Cache;
  /** For each task that has been handed out: how much work it is, and the share that is done. */
  #shares: [size: number, done: Float32Array][] = [];
  #pool: Tinypool | undefined;
  #tools: Promise<WebAssembly.Module> | undefined;

  constructor(cache: Cache) {
    this.#cache = cache;
  }

  /** Call before each build. */
  begin(): void {
    this.#tasks.clear();
    this.#shares = [];
  }

  /** How many sources this build has had to encode so far. */
  get handedOut(): number {
    return this.#shares.length;
  }

  /** Of the sources that this build has to encode. */
  progress(): { done: number; total: number; fraction: number } {
    const sum = (of: (size: number, done: number) => number) =>
      this.#shares.reduce((total, [size, done]) => total + of(size, done[0] as number), 0);
    const fraction = sum((size, done) => size * done) / (sum((size) => size) || 1);
    return { done: sum((_, done) => Math.floor(done)), total: this.#shares.length, fraction };
  }

  async run<Kind extends Recipe>(
    recipe: Kind,
    source?: { path: string; size: number },
  ): Promise<Done<Kind>> {
    const key = hashOf(this.#cache.version + JSON.stringify(recipe));
    if (!this.#tasks.has(key)) {
      const kept = this.#cache.read(key);
      this.#tasks.set(key, kept ? Promise.resolve(kept) : this.#work(key, recipe, source));
    }
    return { key, result: (await this.#tasks.get(key)) as Results[Kind["task"]] };
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
    this.#pool = undefined;
  }

  /** A thread takes a while to start, so call this as soon as there may be work. */
  startThread(): Tinypool {
    this.#pool ??= new Tinypool({
      filename: pathToFileURL(script()).href,
      minThreads: 1,
      maxThreads: Math.min(availableParallelism(), MOST_THREADS),
      idleTimeout: IDLE_MS,
    });
    this.#tools ??= compileTools();
    return this.#pool;
  }

  #work(key: string, recipe: Recipe, source?: { path: string; size: number }): Promise<unknown> {
    const [pool, progress] = [this.startThread(), new Float32Array(new SharedArrayBuffer(4))];
    if (source) this.#shares.push([source.size, progress]);
    return this.#cache.add(key, async (folder) => {
      const job = {
        tools: await this.#tools,
        recipe,
        source: source?.path,
        cache: this.#cache.folder,
        folder,
        progress,
      };
      const outcome: Outcome = await pool.run(job);
      progress.fill(1);
      if ("result" in outcome) return outcome.result;
      throw failure(outcome.code, outcome.message);
    });
  }
}

async function compileTools(): Promise<WebAssembly.Module> {
  const { default: packed } = await import("../wasm/generated/tools-packed.js");
  return new WebAssembly.Module(inflateRawSync(Buffer.from(packed, "base64")));
}

function script(): string {
  return join(distFolder(), "build-worker.js");
}

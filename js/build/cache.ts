import {
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { digest, hashOf, newHash } from "./hash.js";
import { writeWhole } from "./write-whole.js";

/** Another process may be building the same folder, or a game playing what an earlier build made. */
const KEPT_MS = 24 * 3600 * 1000;
/** Some disks keep times no finer than this, so a newer file may change again and look the same. */
const COARSEST_TIME_MS = 2000;
const INDEX = "index.json";
const RESULT = "result.json";

/** The nearest project's, or else the user's. */
export function usualCache(folder: string): string {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, "node_modules"))) return join(at, "node_modules/.cache/heelstrike");
    if (dirname(at) === at)
      return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "heelstrike");
  }
}

/** All that the last good build used, in one file, which is quicker to read than thousands. */
interface Index {
  /** Of the code that wrote it. */
  version: string;
  /** By path. */
  stamps: Record<string, [stamp: string, hash: string]>;
  /** By key. */
  results: Record<string, unknown>;
  /** What `checkBank` gave. */
  passed: string[];
}

/** What earlier builds of one folder have made, each task's in a folder named by its recipe. */
export class Cache {
  readonly folder: string;
  readonly version: string;
  #last: Index;
  #next: Index;
  #keys = new Set<string>();

  constructor(root: string, source: string, version: string) {
    this.folder = join(root, `sound-${hashOf(source)}`);
    this.version = version;
    const stored = readIfSound(join(this.folder, INDEX));
    this.#next = this.#emptyIndex();
    this.#last = stored?.version === version ? stored : this.#emptyIndex();
  }

  get passed(): string[] {
    return this.#last.passed;
  }

  /** Call before each build. */
  begin(): void {
    this.#next = this.#emptyIndex();
    this.#keys = new Set(existsSync(this.folder) ? readdirSync(this.folder) : []);
  }

  mayHaveChanged(path: string, stats: Stats): boolean {
    return this.#last.stamps[path]?.[0] !== stampOf(stats);
  }

  async hashOfFile(path: string, stats: Stats): Promise<string> {
    const isSettled = Math.abs(Date.now() - stats.ctimeMs) > COARSEST_TIME_MS;
    let hash = this.#last.stamps[path]?.[1];
    if (!hash || this.mayHaveChanged(path, stats)) {
      const hashing = newHash();
      await pipeline(createReadStream(path), hashing);
      hash = digest(hashing);
    }
    if (isSettled) this.#next.stamps[path] = [stampOf(stats), hash];
    return hash;
  }

  read(key: string): unknown {
    if (!this.#keys.has(key)) return undefined;
    this.#next.results[key] =
      this.#last.results[key] ?? readIfSound(join(this.folder, key, RESULT));
    return this.#next.results[key];
  }

  /** `make` writes the task's files, each the same in any process. Its result goes in last. */
  async add<Result>(key: string, make: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = join(this.folder, key);
    mkdirSync(folder, { recursive: true });
    const result = await make(folder);
    writeWhole(join(folder, RESULT), JSON.stringify(result));
    this.#next.results[key] = result;
    return result;
  }

  /** Call after a good build. */
  finish(passed: string[]): void {
    this.#last = { ...this.#next, passed };
    mkdirSync(this.folder, { recursive: true });
    writeWhole(join(this.folder, INDEX), JSON.stringify(this.#last));
    for (const key of [...this.#keys].filter((each) => !(each in this.#last.results))) {
      const path = join(this.folder, key);
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
      if (age > KEPT_MS) rmSync(path, { recursive: true, force: true });
    }
  }

  #emptyIndex(): Index {
    return { version: this.version, stamps: {}, results: {}, passed: [] };
  }
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** What is missing or damaged is made again. */
function readIfSound(path: string) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

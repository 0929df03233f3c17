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
const STAMPS = "stamps.json";

/** The nearest project's, or else the user's. */
export function usualCache(folder: string): string {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, "node_modules"))) return join(at, "node_modules/.cache/heelstrike");
    if (dirname(at) === at)
      return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "heelstrike");
  }
}

/** What earlier builds of one folder have made, each task's in a folder named by its recipe. */
export class Cache {
  readonly folder: string;
  #stamps: Map<string, [stamp: string, hash: string]>;
  #seen = new Map<string, [stamp: string, hash: string]>();

  constructor(root: string, source: string) {
    this.folder = join(root, `sound-${hashOf(source)}`);
    this.#stamps = new Map(Object.entries(readIfSound(join(this.folder, STAMPS)) ?? {}));
  }

  /** Reads the file only if it may have changed. */
  async hashOfFile(path: string, { size, mtimeMs, ctimeMs, ino }: Stats): Promise<string> {
    const stamp = [size, mtimeMs, ctimeMs, ino].join();
    const isSettled = Math.abs(Date.now() - ctimeMs) > COARSEST_TIME_MS;
    let [known, hash] = this.#stamps.get(path) ?? [];
    if (known !== stamp || !hash) {
      const hashing = newHash();
      await pipeline(createReadStream(path), hashing);
      hash = digest(hashing);
    }
    if (isSettled) this.#seen.set(path, [stamp, hash]);
    return hash;
  }

  /** A task's result, unless any of its files has gone. */
  read<Result>(key: string): Result | undefined {
    const folder = join(this.folder, key);
    const entry = readIfSound(join(folder, "result.json"));
    return entry && readdirSync(folder).length > entry.files ? entry.result : undefined;
  }

  /** `make` writes the task's files, each the same in any process. Its result goes in last. */
  async add<Result>(key: string, make: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = join(this.folder, key);
    mkdirSync(folder, { recursive: true });
    const result = await make(folder);
    const files = readdirSync(folder).filter((name) => !name.includes("result.json")).length;
    writeWhole(join(folder, "result.json"), JSON.stringify({ files, result }));
    return result;
  }

  /** Call after a build, with the keys that it used. */
  tidy(used: Set<string>): void {
    [this.#stamps, this.#seen] = [this.#seen, new Map()];
    mkdirSync(this.folder, { recursive: true });
    writeWhole(join(this.folder, STAMPS), JSON.stringify(Object.fromEntries(this.#stamps)));
    for (const key of readdirSync(this.folder).filter((each) => !used.has(each))) {
      const path = join(this.folder, key);
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
      if (age > KEPT_MS) rmSync(path, { recursive: true, force: true });
    }
  }
}

/** What is missing or damaged is made again. */
function readIfSound(path: string) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

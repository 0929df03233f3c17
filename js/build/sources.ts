import { readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { utf8Text } from "../cli/utf8.js";
import { failure, messageOf } from "../errors.js";
import { plainName, type SoundFile } from "../folder/sounds.js";
import { refuseHugeFile } from "../slice/input.js";
import type { Cache } from "./cache.js";
import { scan } from "./scan.js";

/** A folder's files as one build finds them, and what it has to warn of. */
export class Sources {
  readonly warnings = new Set<string>();
  readonly #stats: Map<string, Stats>;

  constructor(
    readonly folder: string,
    readonly cache: Cache,
  ) {
    this.#stats = scan(folder);
  }

  paths(): string[] {
    return [...this.#stats.keys()];
  }

  /** Where it is on the disk, and its bytes. */
  find({ path }: SoundFile): { path: string; size: number } {
    return { path: join(this.folder, path), size: this.#statsOf(path).size };
  }

  mayHaveChanged({ path }: SoundFile): boolean {
    return this.cache.mayHaveChanged(join(this.folder, path), this.#statsOf(path));
  }

  async hash({ path }: SoundFile): Promise<string> {
    refuseHugeFile(this.#statsOf(path).size);
    return this.cache.hashOfFile(join(this.folder, path), this.#statsOf(path));
  }

  text(path: string): string {
    try {
      return utf8Text(readFileSync(join(this.folder, path)));
    } catch (error) {
      throw failure("unreadable-file", `${path}: ${messageOf(error)}`, error);
    }
  }

  warn(file: SoundFile, warning: string): void {
    this.warnings.add(`${plainName(file.path)}: ${warning}`);
  }

  #statsOf(path: string): Stats {
    return this.#stats.get(path) as Stats;
  }
}

import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Refusal } from "./refusal.js";

/** A .json file comes with its text. */
interface Listed {
  version: string;
  text?: string;
}

/** The files of a sound folder, by "/"-separated path. No path or link leads outside it. */
export class FolderFiles {
  readonly root: string;

  constructor(folder: string) {
    this.root = fs.realpathSync(folder);
  }

  list(): [path: string, Listed][] {
    return this.#listIn(this.root, "", []);
  }

  read(path: string, expected?: string): Readable {
    const file = this.#locate(path);
    if (!describe(file)) throw new Refusal(404, `there is no ${path} in the sound folder`);
    if (expected) requireVersion(file, path, expected);
    return fs.createReadStream(file);
  }

  /** The file is replaced whole or not at all, and only if its version is still `expected`. */
  async write(path: string, content: Readable, expected?: string): Promise<string | undefined> {
    const file = this.#locate(path);
    fs.mkdirSync(dirname(file), { recursive: true });
    const draft = join(dirname(file), `.${randomUUID()}.tmp`);
    try {
      await pipeline(content, fs.createWriteStream(draft, { flags: "wx", flush: true }));
      // Nothing is awaited from here on, so no other request can come between.
      requireVersion(file, path, expected);
      if (expected) fs.chmodSync(draft, fs.statSync(file).mode);
      fs.renameSync(draft, file);
      return describe(file)?.version;
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  /** Folders that this empties go too, because an empty pool is not a sound. */
  delete(path: string, expected?: string): void {
    requireVersion(this.#locate(path), path, expected);
    // A link is removed itself, and not the file that it leads to.
    const names = path.split("/");
    const name = names.pop() as string;
    let folder = names.length > 0 ? this.#locate(names.join("/")) : this.root;
    fs.rmSync(join(folder, name), { force: true });
    while (folder !== this.root && fs.readdirSync(folder).length === 0) {
      fs.rmdirSync(folder);
      folder = dirname(folder);
    }
  }

  #listIn(folder: string, prefix: string, above: string[]): [string, Listed][] {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      const named = join(folder, entry.name);
      const file = entry.isSymbolicLink() ? this.#follow(named) : named;
      if (isIgnored(entry.name) || !file || [...above, folder].includes(file)) return [];
      if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
        return this.#listIn(file, `${path}/`, [...above, folder]);
      }
      const listed = describe(file);
      return listed ? [[path, listed] as [string, Listed]] : [];
    });
  }

  #locate(path: string): string {
    let file: string | undefined = this.root;
    for (const name of path.split("/")) {
      const unusable = sep === "/" ? /[\\\0]/ : /[\\\0:]/;
      if (name === "" || isIgnored(name) || unusable.test(name)) {
        throw new Refusal(400, `"${path}" is not a path that the studio may use`);
      }
      file = join(file, name);
      if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
        file = this.#follow(file);
      if (!file) throw new Refusal(403, `${path} is behind a link that leaves the sound folder`);
    }
    return file;
  }

  /** Where a link leads, if that is somewhere that could have been named directly. */
  #follow(link: string): string | undefined {
    if (!fs.existsSync(link)) return undefined;
    const target = fs.realpathSync(link);
    const path = relative(this.root, target);
    return isAbsolute(path) || path.split(sep).some(isIgnored) ? undefined : target;
  }
}

/** This covers ".." and ".git". */
export function isIgnored(name: string): boolean {
  return name.startsWith(".") || name.toLowerCase() === "node_modules";
}

function describe(file: string): Listed | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (!/\.json$/i.test(file)) return { version: `${stats.ino}-${stats.size}-${stats.mtimeMs}` };
  const bytes = fs.readFileSync(file);
  const version = createHash("sha256").update(bytes).digest("base64url");
  return { version, text: new TextDecoder().decode(bytes) };
}

function requireVersion(file: string, path: string, expected: string | undefined): void {
  if (describe(file)?.version === expected) return;
  throw new Refusal(412, `${path} has changed since it was read`);
}

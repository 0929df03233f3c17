import { batch, type Signal, signal } from "@preact/signals";
import { Content } from "./content.js";
import { type Contents, History } from "./history.js";
import { Saver } from "./saver.js";
import type { Storage } from "./storage.js";

/** New contents by path. `null` deletes the file. */
export type Changes = Record<string, string | Blob | null>;

export interface EditOptions {
  /** Consecutive edits with the same key, such as those of one drag, are one step to undo. */
  merge?: unknown;
}

/** The files of a sound folder. Every view reads them from here, and keeps no copy. */
export class Project {
  /** Sorted, and separated by "/". */
  readonly paths = signal<readonly string[]>([]);
  readonly history = new History();
  readonly saver: Saver;
  readonly folder: string | undefined;
  /** Called with the edited files that something else has changed since. */
  onOutsideChange: ((paths: string[]) => void) | undefined;
  readonly #files = new Map<string, Signal<Content | undefined>>();

  constructor(storage: Storage) {
    this.folder = storage.folder;
    this.saver = new Saver(storage, {
      current: (path) => this.#file(path).peek(),
      adopt: (contents) => this.#adopt(contents),
    });
  }

  has(path: string): boolean {
    return this.revision(path) !== undefined;
  }

  /** The text of a .json file. */
  text(path: string): string | undefined {
    return this.#file(path).value?.text.value;
  }

  /** Differs for each content, and comes back with it at an undo. A missing file has none. */
  revision(path: string): number | undefined {
    return this.#file(path).value?.revision;
  }

  async blob(path: string): Promise<Blob> {
    const content = this.#file(path).peek();
    if (!content) throw new Error(`there is no ${path} in the project`);
    return content.blob();
  }

  /** `path` if it is free, or else "stone-2.take.wav" for "stone.take.wav". */
  freePath(path: string): string {
    // Some file systems ignore case.
    const taken = new Set(this.paths.peek().map((other) => other.toLowerCase()));
    let free = path;
    for (let count = 2; taken.has(free.toLowerCase()); count++) {
      free = path.replace(/(\.[^/]*)?$/, (ending) => `-${count}${ending}`);
    }
    return free;
  }

  /** One step to undo. It shows at once, and is saved soon after. */
  edit(label: string, changes: Changes, { merge }: EditOptions = {}): void {
    const after: Contents = new Map();
    for (const [path, source] of Object.entries(changes)) {
      const current = this.#file(path).peek();
      if (source === (current ? current.text.peek() : null)) continue;
      after.set(path, source === null ? undefined : new Content(path, source));
    }
    if (after.size === 0) return;
    batch(() => {
      this.history.record({ label, before: this.#current(after.keys()), after }, merge);
      this.#save(after);
    });
  }

  undo(): void {
    batch(() => this.#save(this.history.undo()));
  }

  redo(): void {
    batch(() => this.#save(this.history.redo()));
  }

  /** Ends a conflict. Undo brings back the version that was not kept. */
  settle(path: string, keep: "edited" | "stored"): void {
    const edited = this.#current([path]);
    const stored = new Map([[path, this.saver.stored(path)]]);
    const [before, after] = keep === "edited" ? [stored, edited] : [edited, stored];
    batch(() => {
      this.history.record({ label: `Choose a version of ${path}`, before, after });
      this.#save(after);
      this.saver.settle(path);
    });
  }

  /** An outside change to an edited file is a step too, or Undo would skip over it unseen. */
  #adopt(contents: Contents): void {
    const after = new Map([...contents].filter(([path]) => this.history.touches(path)));
    const paths = [...after.keys()];
    // Now, since the next outside change would leave nothing for an undo to read.
    for (const content of after.values()) content?.blob().catch(() => {});
    batch(() => {
      if (paths.length > 0) {
        const label = `Outside change to ${paths.join(", ")}`;
        this.history.record({ label, before: this.#current(paths), after });
        this.onOutsideChange?.(paths);
      }
      this.#show(contents);
    });
  }

  #save(contents: Contents | undefined): void {
    if (!contents) return;
    this.#show(contents);
    this.saver.save(contents.keys());
  }

  #show(contents: Contents): void {
    const comesOrGoes = [...contents].some(([path, next]) => !next !== !this.#file(path).peek());
    for (const [path, content] of contents) this.#file(path).value = content;
    if (!comesOrGoes) return;
    this.paths.value = [...this.#files].flatMap(([path, file]) => (file.peek() ? path : [])).sort();
  }

  #current(paths: Iterable<string>): Contents {
    return new Map([...paths].map((path) => [path, this.#file(path).peek()]));
  }

  #file(path: string): Signal<Content | undefined> {
    const file = this.#files.get(path) ?? signal<Content | undefined>();
    this.#files.set(path, file);
    return file;
  }
}

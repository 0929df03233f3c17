import { signal } from "@preact/signals";
import { messageOf } from "../shared/dom.js";
import { Content } from "./content.js";
import type { Contents } from "./history.js";
import { Outdated, type Storage } from "./storage.js";

/** Lets the edits of a drag pile up, so that a running game reloads a few times a second. */
const PAUSE_MS = 120;
const RETRY_MS = 2000;

interface Files {
  current(path: string): Content | undefined;
  /** Shows what something else has stored. */
  adopt(contents: Contents): void;
}

/** Keeps the storage and the project's files alike, one operation at a time. */
export class Saver {
  /** Files that have edits which are not stored yet. */
  readonly unsaved = signal<ReadonlySet<string>>(new Set());
  /** Unsaved files that something else has changed too. They are not written until settled. */
  readonly conflicts = signal<readonly string[]>([]);
  readonly failure = signal<string | undefined>();
  /** Why the running game's build of these files has failed. */
  readonly buildProblem = signal<string | undefined>();
  readonly #storage: Storage;
  readonly #files: Files;
  readonly #stored = new Map<string, { version: string; content: Content }>();
  #mustList = true;
  #running = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(storage: Storage, files: Files) {
    this.#storage = storage;
    this.#files = files;
  }

  async open(): Promise<void> {
    await this.#list();
    this.#storage.watch((buildProblem) => {
      this.buildProblem.value = buildProblem;
      this.#mustList = true;
      this.#schedule(0);
    });
  }

  stored(path: string): Content | undefined {
    return this.#stored.get(path)?.content;
  }

  save(paths: Iterable<string>): void {
    this.unsaved.value = new Set([...this.unsaved.peek(), ...paths]);
    this.#schedule(PAUSE_MS);
  }

  settle(path: string): void {
    this.conflicts.value = this.conflicts.peek().filter((other) => other !== path);
    this.#schedule(0);
  }

  #schedule(delay: number): void {
    if (this.#running || this.#timer) return;
    this.#timer = setTimeout(() => this.#run(), delay);
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    this.#running = true;
    let failure: string | undefined;
    const outdated = new Map<string, Content | undefined>();
    for (const path of this.#writable()) {
      // It may be the old name of a file whose new one could not be written.
      const mayLoseIt = failure || outdated.size > 0 || this.conflicts.peek().length > 0;
      if (mayLoseIt && !this.#files.current(path) && this.stored(path)) continue;
      await this.#write(path).catch((error) => {
        if (error instanceof Outdated) outdated.set(path, this.stored(path));
        else failure ??= `${path} is not saved: ${messageOf(error)}`;
      });
    }
    if (this.#mustList || outdated.size > 0) {
      await this.#list().catch((error) => {
        this.#mustList = true;
        failure ??= `The files cannot be read: ${messageOf(error)}`;
      });
    }
    for (const [path, stored] of outdated) {
      // The list shows no change, so the file system takes another file's name for this one.
      if (stored !== this.stored(path)) continue;
      failure ??= `${path} is not saved: another file has that name, perhaps in other capitals`;
    }
    this.failure.value = failure;
    this.#running = false;
    const canWrite = (path: string) => this.conflicts.peek().length === 0 || !this.#isDeleted(path);
    if (failure) this.#schedule(RETRY_MS);
    else if (this.#mustList || this.#writable().some(canWrite)) this.#schedule(PAUSE_MS);
  }

  /** Deletions come last, so that a file which is being renamed always exists somewhere. */
  #writable(): string[] {
    return [...this.unsaved.peek()]
      .filter((path) => !this.conflicts.peek().includes(path))
      .sort((a, b) => Number(this.#isDeleted(a)) - Number(this.#isDeleted(b)));
  }

  readonly #isDeleted = (path: string) => !this.#files.current(path);

  async #write(path: string): Promise<void> {
    const content = this.#files.current(path);
    const stored = this.#stored.get(path);
    if (content !== stored?.content) {
      // Undo needs the old bytes, and this is the last chance to read them.
      await stored?.content.blob().catch((error) => {
        this.#mustList = true;
        throw error;
      });
      const blob = (await content?.blob()) ?? null;
      const version = await this.#storage.write(path, blob, stored?.version);
      if (content && version) this.#stored.set(path, { version, content });
      else this.#stored.delete(path);
    }
    if (content !== this.#files.current(path)) return;
    this.unsaved.value = new Set([...this.unsaved.peek()].filter((other) => other !== path));
  }

  async #list(): Promise<void> {
    this.#mustList = false;
    const listed = await this.#storage.list();
    const changed: Contents = new Map();
    for (const path of new Set([...listed.keys(), ...this.#stored.keys()])) {
      const { version, text } = listed.get(path) ?? {};
      if (version === this.#stored.get(path)?.version) continue;
      if (version) {
        const content = new Content(path, text ?? (() => this.#storage.read(path, version)));
        this.#stored.set(path, { version, content });
      } else this.#stored.delete(path);
      if (!this.unsaved.peek().has(path)) changed.set(path, this.stored(path));
      else if (text === undefined || text !== this.#files.current(path)?.text.peek()) {
        this.conflicts.value = [...new Set([...this.conflicts.peek(), path])];
      }
    }
    if (changed.size > 0) this.#files.adopt(changed);
  }
}

import { type Signal, signal } from "@preact/signals";
import { isText } from "./storage.js";

let revisions = 0;

/** What a file held at one time. It never changes, so the history can share it. */
export class Content {
  readonly revision = ++revisions;
  readonly text: Signal<string | undefined> = signal();
  readonly #read: () => Promise<Blob>;
  #blob: Promise<Blob> | undefined;

  constructor(path: string, source: string | Blob | (() => Promise<Blob>)) {
    this.#read = typeof source === "function" ? source : async () => new Blob([source]);
    if (typeof source === "string") this.text.value = source;
    else if (source instanceof Blob && isText(path)) {
      source.text().then((text) => {
        this.text.value = text;
      });
    }
  }

  blob(): Promise<Blob> {
    this.#blob ??= this.#read().catch((error) => {
      this.#blob = undefined;
      throw error;
    });
    return this.#blob;
  }
}

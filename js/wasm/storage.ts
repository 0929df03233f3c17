import { type InitOutput, initSync } from "./generated/storage.js";
import packed from "./generated/storage-packed.js";
import { instantiate } from "./instantiate.js";
import { unpackLzma } from "./lzma.js";

export * from "./generated/storage.js";

let started: InitOutput | undefined;

/** Call before using any other export: the wasm starts at first use. */
export function startStorage(): InitOutput {
  started ??= instantiate(packed, unpackLzma, initSync);
  return started;
}

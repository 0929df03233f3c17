import { inflateSync } from "fflate/browser";
import { type InitOutput, initSync } from "./generated/tools.js";
import packed from "./generated/tools-packed.js";
import { instantiate } from "./instantiate.js";

export * from "./generated/tools.js";

let started: InitOutput | undefined;

/** Call before using any other export: the wasm starts at first use. */
export function startTools(): InitOutput {
  started ??= instantiate(packed, inflateSync, initSync);
  return started;
}

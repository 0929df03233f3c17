import { type InitOutput, initSync } from "./generated/runtime.js";
import packed from "./generated/runtime-packed.js";
import { instantiate } from "./instantiate.js";

export * from "./generated/runtime.js";

let started: InitOutput | undefined;

/** Call before using any other export: the wasm starts at first use. */
export function startRuntime(): InitOutput {
  started ??= instantiate(packed, initSync);
  return started;
}

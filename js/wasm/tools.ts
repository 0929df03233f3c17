import { inflateSync } from "fflate/browser";
import { type InitOutput, initSync } from "./generated/tools.js";
import packed from "./generated/tools-packed.js";
import { instantiate } from "./instantiate.js";

export * from "./generated/tools.js";

let started: InitOutput | undefined;

/** Call before using any other export. A thread may be given the module, already compiled. */
export function startTools(module?: WebAssembly.Module): InitOutput {
  started ??= module ? initSync({ module }) : instantiate(packed, inflateSync, initSync);
  return started;
}

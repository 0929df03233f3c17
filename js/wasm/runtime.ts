import { type InitOutput, initSync } from "./generated/runtime.js";
import packed from "./generated/runtime-packed.js";
import { instantiate } from "./instantiate.js";
import { unpackLzma } from "./lzma.js";

export * from "./generated/runtime.js";

let started: InitOutput | undefined;

let numbers = new Float64Array(0);

/** The wasm's memory as 64-bit numbers. Don't keep it: it is emptied when the memory grows. */
export function wasmNumbers(): Float64Array {
  if (numbers.length === 0) numbers = new Float64Array(startRuntime().memory.buffer);
  return numbers;
}

/** Call before using any other export: the wasm starts at first use. */
export function startRuntime(): InitOutput {
  started ??= instantiate(packed, unpackLzma, initSync);
  return started;
}

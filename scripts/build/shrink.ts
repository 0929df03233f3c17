// What is done to a wasm file's bytes so that a game downloads fewer of them.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import type Binaryen from "binaryen";

// Imported by URL, because its types are its source, which fails our stricter checks.
const lzma: (bytes: Uint8Array, level: number) => Uint8Array = (
  await import(import.meta.resolve("lzma1"))
).compress;

/** For wasm-opt. On the tools they would take longer than compiling does. */
export const SIZE_PASSES = [
  "-Oz",
  // The first kilobyte is the far end of the stack.
  "--low-memory-unused",
  "--zero-filled-memory",
  // By name, like functions are neighbours, and so compress better.
  "--reorder-functions-by-name",
];

/** The standard library's functions that format a panic's message, and never return. */
const PANICS = /^<?(core|alloc)\b.*::(panic_\w+|\w+_fail(ed)?|capacity_overflow|handle_error)$/;

/** A panic traps with no message, since nothing prints it. This makes it trap without making one. */
export async function dropPanicMessages(wasmFile: string): Promise<void> {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(wasmFile));
  // Its types put this on each module, where it is not.
  const functions: typeof module.Function = Reflect.get(binaryen, "Function");
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(each).name)) {
      functions.setBody(each, module.unreachable());
    }
  }
  binaryen.setDebugInfo(true);
  const bytes = Buffer.from(module.emitBinary());
  // Its types have an older name for this.
  const { data, offset }: Binaryen.MemorySegmentInfo = Reflect.get(
    module,
    "getDataSegmentInfo",
  )(module.getDataSegment(".rodata"));
  const start = bytes.indexOf(Buffer.from(data));
  blankLocations(bytes.subarray(start, start + data.byteLength), offset ?? NaN);
  writeFileSync(wasmFile, bytes);
  module.dispose();
}

/** Blanks each record of a panic's file, line and column, and the paths that they point to. */
function blankLocations(data: Buffer, address: number): void {
  const paths: Buffer[] = [];
  for (let at = 0; at + 16 <= data.length; at += 4) {
    const start = data.readUInt32LE(at) - address;
    const path = data.subarray(Math.max(start, 0), Math.max(start + data.readUInt32LE(at + 4), 0));
    if (start < 0 || path.length > 200 || !/^[\w/.-]+\.rs$/.test(path.toString("latin1"))) continue;
    paths.push(path);
    data.fill(0, at, at + 16);
  }
  for (const path of paths) path.fill(0);
}

/** LZMA is smaller, but too slow to unpack for a file as large as the tools. */
export function compress(bytes: Buffer, isForGames: boolean): Buffer {
  return isForGames
    ? Buffer.from(lzma(bytes, 7))
    : deflateRawSync(bytes, { level: 9, memLevel: 9 });
}

/**
 * The names by which a wasm file and its bindings know each other do not compress. Each becomes a
 * count of the same length, which leaves the wasm's layout as it is.
 */
export function numberNames(wasmFile: string, bindingsFile: string): void {
  const module = new WebAssembly.Module(readFileSync(wasmFile));
  const all = [...WebAssembly.Module.imports(module), ...WebAssembly.Module.exports(module)];
  let [wasm, bindings] = [readFileSync(wasmFile, "latin1"), readFileSync(bindingsFile, "latin1")];
  for (const [count, { name }] of all.entries()) {
    if (!/^(__wbg|raw[a-z]+)_\w+$/.test(name)) continue;
    const numbered = count.toString(36).padStart(name.length, "_");
    // In the wasm, a name follows its length.
    const length = String.fromCharCode(name.length);
    wasm = wasm.replace(length + name, length + numbered);
    bindings = bindings.replace(new RegExp(`\\b${name}\\b`, "g"), numbered);
  }
  writeFileSync(wasmFile, wasm, "latin1");
  writeFileSync(bindingsFile, bindings, "latin1");
}

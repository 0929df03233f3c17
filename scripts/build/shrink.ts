// What is done to a wasm file's bytes so that a game downloads fewer of them.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

/** Zopfli's output is 6% smaller than zlib's, but it takes about 20 seconds for each megabyte. */
const MOST_ZOPFLI_BYTES = 1_000_000;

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
  writeFileSync(wasmFile, module.emitBinary());
  module.dispose();
}

export async function deflate(bytes: Buffer, quick: boolean): Promise<Buffer> {
  if (quick || bytes.length > MOST_ZOPFLI_BYTES) {
    return deflateRawSync(bytes, { level: 9, memLevel: 9 });
  }
  const zopfli = await import("@gfx/zopfli");
  return Buffer.from(await zopfli.deflateAsync(bytes, { numiterations: 5 }));
}

/**
 * wasm-bindgen ends each import's name with a hash, in the wasm and in its bindings, and those do
 * not compress. Each becomes a count of the same length, which leaves the wasm's layout as it is.
 */
export function numberImports(wasmFile: string, bindingsFile: string): void {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(wasmFile)));
  const counts = new Map<string, number>();
  const renames = imports.flatMap(({ name }) => {
    const [, stem, hash] = /^(__wbg_.+_)([0-9a-f]{16})$/.exec(name) ?? [];
    if (!stem || !hash) return [];
    const count = counts.get(stem) ?? 0;
    counts.set(stem, count + 1);
    return [[name, stem + `${count}`.padStart(hash.length, "0")] as const];
  });
  for (const file of [wasmFile, bindingsFile]) {
    let text = readFileSync(file, "latin1");
    for (const [name, numbered] of renames) text = text.replaceAll(name, numbered);
    writeFileSync(file, text, "latin1");
  }
}

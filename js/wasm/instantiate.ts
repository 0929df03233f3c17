import { strToU8 } from "fflate/browser";
import { failure, messageOf } from "../errors.js";

/**
 * Starts a wasm file that travels inside the JavaScript. It is compressed before it is turned into
 * base64, because gzip recovers base64's overhead from compressed bytes and not from plain ones.
 */
export function instantiate<Exports>(
  packed: string,
  unpack: (packed: Uint8Array) => Uint8Array,
  initSync: (options: { module: WebAssembly.Module }) => Exports,
): Exports {
  const bytes = unpack(strToU8(atob(packed), true)) as Uint8Array<ArrayBuffer>;
  try {
    return initSync({ module: new WebAssembly.Module(bytes) });
  } catch (cause) {
    const problem = `heelstrike could not start its WebAssembly. ${remedy(bytes, cause)}`;
    throw failure("wasm-unavailable", problem + messageOf(cause), cause);
  }
}

function remedy(bytes: Uint8Array<ArrayBuffer>, cause: unknown): string {
  if (!globalThis.WebAssembly) return "The browser has it turned off. ";
  try {
    // The header alone is an empty module, which only a policy refuses: WebKit's, at its instance.
    new WebAssembly.Instance(new WebAssembly.Module(bytes.subarray(0, 8)));
  } catch {
    return "A Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src. ";
  }
  if (!WebAssembly.validate(bytes)) return "It needs a newer browser, with WebAssembly SIMD. ";
  // Chrome would not compile over 4 KB on the main thread without a promise.
  return /4KB/.test(messageOf(cause)) ? "Chrome must be version 115 or later. " : "";
}

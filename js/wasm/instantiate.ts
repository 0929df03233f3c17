import { inflateSync, strToU8 } from "fflate/browser";
import { failure, messageOf } from "../errors.js";

/**
 * Starts a wasm file that travels inside the JavaScript. It is deflated before it is turned into
 * base64, because gzip recovers base64's overhead from compressed bytes and not from plain ones.
 */
export function instantiate<Exports>(
  packed: string,
  initSync: (options: { module: WebAssembly.Module }) => Exports,
): Exports {
  const bytes = inflateSync(strToU8(atob(packed), true)) as Uint8Array<ArrayBuffer>;
  let module: WebAssembly.Module;
  try {
    module = new WebAssembly.Module(bytes);
  } catch (cause) {
    throw failure(
      "wasm-unavailable",
      "heelstrike could not compile its WebAssembly. A Content-Security-Policy must allow " +
        `'wasm-unsafe-eval' in script-src, and the browser must support SIMD. ${messageOf(cause)}`,
      cause,
    );
  }
  return initSync({ module });
}

import { failure } from "./errors.js";

/** A `Uint8Array`, a Node `Buffer`, any other view, or an `ArrayBuffer`. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** @internal */
export function viewOf(bytes: Bytes, caller: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  // Not `instanceof`, which fails for a buffer from another frame or from a test runner's sandbox.
  const kind = Object.prototype.toString.call(bytes).slice(8, -1);
  if (kind === "ArrayBuffer") return new Uint8Array(bytes);
  throw failure("invalid-option", `${caller} takes a Uint8Array or an ArrayBuffer, not ${kind}`);
}

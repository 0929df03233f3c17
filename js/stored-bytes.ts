import { failure } from "./errors.js";

/** A `Uint8Array`, a Node `Buffer`, any other view, or an `ArrayBuffer`. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/**
 * Such as "Object" or "Promise". Unlike `instanceof`, it holds for what comes from another frame
 * or from a test runner's sandbox.
 * @internal
 */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** @internal */
export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || kindOf(value) === "ArrayBuffer";
}

/** @internal */
export function viewOf(bytes: Bytes, caller: string): Uint8Array {
  if (!isBytes(bytes)) {
    const problem = `takes a Uint8Array or an ArrayBuffer, not ${kindOf(bytes)}`;
    throw failure("invalid-option", `${caller} ${problem}`);
  }
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

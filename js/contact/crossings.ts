import { failure } from "../errors.js";
import { crossedIndices, startRuntime } from "../wasm/runtime.js";

/**
 * The contacts whose phase lies in `(previous, current]`, round the seam, in the order crossed.
 * Each comes once, however long the frame. It is pure.
 *
 * ```ts
 * crossings([{ name: "left", phase: 0.02 }], 0.98, 0.05); // [{ name: "left", phase: 0.02 }]
 * ```
 *
 * @param previous The last frame's phase. `null` means unknown, as after a seek, and gives none.
 * @param travel The signed distance in cycles. It makes reverse play and long frames right.
 */
export function crossings<T extends { readonly phase: number }>(
  contacts: readonly T[],
  previous: number | null,
  current: number,
  travel?: number,
): T[] {
  if (!Array.isArray(contacts)) {
    throw failure("invalid-markup", "crossings: contacts must be an array");
  }
  const phases = Float64Array.from(contacts, (contact: T, index) => {
    if (Number.isFinite(contact?.phase)) return contact.phase;
    throw failure("invalid-markup", `crossings: contacts[${index}].phase must be a finite number`);
  });
  startRuntime();
  const crossed = crossedIndices(phases, previous ?? Number.NaN, current, travel ?? Number.NaN);
  return Array.from(crossed, (index) => contacts[index] as T);
}

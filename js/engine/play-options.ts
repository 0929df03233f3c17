import { failure, refuseUnknownKeys, requireVector } from "../errors.js";
import type { PlayOptions } from "./instance.js";

const KEYS = [
  "gain",
  "pitch",
  "at",
  "signal",
  "position",
  "seed",
  "when",
  "offset",
  "maxLate",
  "pan",
  "fadeIn",
  "parameters",
  "onCue",
];

/**
 * Checks what cannot go to Rust, which checks the rest.
 * @internal
 */
export function checkPlayOptions(options: PlayOptions): void {
  refuseUnknownKeys(options, KEYS, "play");
  const { position, signal, onCue } = options;
  if (position) requireVector(position, "play: position");
  if (signal && typeof signal.addEventListener !== "function") {
    throw failure("invalid-option", "play: signal must be an AbortSignal");
  }
  if (onCue && typeof onCue !== "function") {
    throw failure("invalid-option", "play: onCue must be a function");
  }
}

import { failure, refuseUnknownKeys, requireVector } from "../errors.js";
import type { RawEngine } from "../wasm/runtime.js";
import type { Position } from "./instance.js";

/** What is left out stays as it was. */
export interface ListenerPose {
  position?: Position;
  forward?: Position;
  /** Read with `forward`. Default +y. */
  up?: Position;
  /** Units a second, for Doppler. With `null`, it is worked out from the positions again. */
  velocity?: Position | null;
  /**
   * For a third-person camera: sounds pan around `position`, and all else is measured from here.
   * `null` takes it away.
   */
  distanceFrom?: Position | null;
}

const KEYS = ["position", "forward", "up", "velocity", "distanceFrom"];
const UP = { x: 0, y: 1, z: 0 };

/** @internal */
export function setListener(raw: RawEngine | undefined, pose: ListenerPose): void {
  refuseUnknownKeys(pose, KEYS, "setListener");
  const { position, forward, up = UP, velocity, distanceFrom } = pose;
  if (pose.up && !forward) throw failure("invalid-option", "setListener: up needs forward");
  for (const vector of [position, forward, up, velocity, distanceFrom]) {
    if (vector) requireVector(vector, "setListener: each position or direction");
  }
  if (position) raw?.moveListener(position.x, position.y, position.z);
  if (forward) raw?.turnListener(forward.x, forward.y, forward.z, up.x, up.y, up.z);
  if (velocity !== undefined) raw?.setListenerVelocity(...optional(velocity));
  if (distanceFrom !== undefined) raw?.setDistanceFrom(...optional(distanceFrom));
}

function optional(vector: Position | null): [boolean, number, number, number] {
  return vector ? [true, vector.x, vector.y, vector.z] : [false, 0, 0, 0];
}

import type { AudioEmitterOptions, EventOrId, PickHistory } from "../definitions/index.js";
import type { GlideOptions, ParameterValue } from "./glide.js";
import type { EventInstance, PlayOptions, Position, StopOptions } from "./instance.js";

export interface EmitterOptions extends AudioEmitterOptions {
  /** Default: the origin. */
  position?: Position;
}

/** A place that sounds come from, with its own volume, parameters and history of picks. */
export interface Emitter {
  /** Linear, for all that it plays. */
  volume: number;
  /** From 0 to 1: how much lies between it and the listener. An occluder can only add to it. */
  occlusion: number;
  /** A copy as plain data. Save and restore it for rollback and late joiners. */
  history: PickHistory;
  /** Plays an event, or the emitter's own. */
  play<Id extends string>(event?: EventOrId<Id>, options?: PlayOptions): EventInstance;
  /** Stops all that it is playing. */
  stop(options?: StopOptions): void;
  /** Runs the rules that start or stop on `message`. Returns what they started. */
  send(message: string, options?: PlayOptions): EventInstance[];
  /** Sounds that have begun follow at the next `audio.update()`. NaN keeps the last good position. */
  setPosition(x: number, y: number, z: number): void;
  /** The way that it faces, for cones. Until it has one, they do nothing. */
  setDirection(x: number, y: number, z: number): void;
  /** Units a second, for Doppler and `$speed`. */
  setVelocity(x: number, y: number, z: number): void;
  /** Goes back to working it out from the positions. */
  setVelocity(none: null): void;
  /** Overrides a global parameter for this emitter. `null` goes back to the global value. */
  setParameter(name: string, value: ParameterValue | null, options?: GlideOptions): void;
  /** Stops its loops and streams. Its one-shots play out. */
  dispose(): void;
}

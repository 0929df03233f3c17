/**
 * A sound that was played with a `signal`.
 * @internal
 */
export interface SignalledSound {
  /** For how long an abort will still withdraw it: 0 or less once it has begun. */
  readonly secondsUntilStart: number;
}

/**
 * A tracker lists here the signals that it hands out, and an engine adds the sounds played with
 * them. So the tracker learns what has begun, though neither knows of the other.
 * @internal
 */
export const signalledSounds = new WeakMap<AbortSignal, SignalledSound[]>();

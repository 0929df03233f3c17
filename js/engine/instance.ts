import { refuseUnknownKeys } from "../errors.js";
import { type SignalledSound, signalledSounds } from "../signalled-sounds.js";
import type { RawEngine } from "../wasm/runtime.js";

export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface PlayOptions {
  /** Any safe integer. The same event, seed, parameters and history give the same picks. */
  seed?: number;
  /** Decibels. */
  gain?: number;
  /** Cents. */
  pitch?: number;
  /** Where a 3D event sounds. Default: at its emitter, or else at the listener. */
  position?: Position;
  /** The start, in seconds on the context's clock. */
  when?: number;
  /** When the attack should be heard, in milliseconds on the `performance.now()` clock. */
  at?: number;
  /** Seconds into the event at which to start. */
  offset?: number;
  /** A one-shot that would start more than this many seconds late is dropped. Default 0.25. */
  maxLate?: number;
  /** Aborting withdraws a sound that has not begun, and leaves alone one that has. */
  signal?: AbortSignal;
}

export interface StopOptions {
  /** Seconds. Default, and at least, 0.01. */
  fade?: number;
  /** When the fade begins, in seconds on the context's clock. Default: now. */
  when?: number;
}

export type InstanceState = "waiting" | "playing" | "virtual" | "paused" | "ended";

export type EndReason =
  | "finished"
  | "stopped"
  | "cancelled"
  | "stolen"
  | "disposed"
  | "limit"
  | "locked"
  | "paused"
  | "late"
  | "missing"
  | "unavailable";

/** One play of an event. Once it has ended, everything on it is harmless. */
export interface EventInstance {
  /** Linear, on top of its `gain`. */
  volume: number;
  /** Cents. It starts as the `pitch` that was played with. */
  pitch: number;
  readonly state: InstanceState;
  /** Why it ended. It never rejects. */
  readonly ended: Promise<EndReason>;
  stop(options?: StopOptions): void;
}

/**
 * What an instance needs of its engine. `raw` is gone once that is disposed.
 * @internal
 */
interface InstanceHost {
  readonly raw: RawEngine | undefined;
}

/** @internal */
export class Instance implements EventInstance, SignalledSound {
  /** Its number in Rust. */
  id = 0;
  reason: EndReason | undefined;
  /** The emitter's rule that started it. */
  rule: object | undefined;
  readonly #core: InstanceHost;
  readonly #onFinish: ((instance: Instance) => void) | undefined;
  #volume = 1;
  #pitch: number;
  #signal: AbortSignal | undefined;
  #ended: Promise<EndReason> | undefined;
  #resolveEnded: ((reason: EndReason) => void) | undefined;

  constructor(core: InstanceHost, pitch: number, onFinish?: (instance: Instance) => void) {
    this.#core = core;
    this.#pitch = pitch;
    this.#onFinish = onFinish;
  }

  get #raw() {
    return this.reason ? undefined : this.#core.raw;
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#raw?.setVolume(this.id, volume);
    this.#volume = volume;
  }

  get pitch(): number {
    return this.#pitch;
  }

  set pitch(pitch: number) {
    this.#raw?.setPitch(this.id, pitch);
    this.#pitch = pitch;
  }

  get state(): InstanceState {
    return this.#raw?.state(this.id) ?? "ended";
  }

  get ended(): Promise<EndReason> {
    this.#ended ??= new Promise((resolve) => {
      if (this.reason) resolve(this.reason);
      this.#resolveEnded = resolve;
    });
    return this.#ended;
  }

  get secondsUntilStart(): number {
    // One that has ended in any other way was never heard.
    const mayHaveSounded = ["finished", "stopped", "stolen"].includes(this.reason ?? "");
    return this.#raw?.secondsUntilStart(this.id) ?? (mayHaveSounded ? 0 : Infinity);
  }

  stop(options: StopOptions = {}): void {
    refuseUnknownKeys(options, ["fade", "when"], "stop");
    this.#raw?.stop(this.id, options.when ?? 0, options.fade ?? 0);
  }

  cancelOn(signal: AbortSignal): void {
    this.#signal = signal;
    signal.addEventListener("abort", this);
    signalledSounds.get(signal)?.push(this);
  }

  handleEvent(): void {
    this.#raw?.cancel(this.id);
  }

  /** Called by Rust. Promise callbacks run later, so no user code runs inside it. */
  finish(reason: EndReason = "finished"): void {
    this.reason = reason;
    this.#signal?.removeEventListener("abort", this);
    this.#resolveEnded?.(reason);
    this.#onFinish?.(this);
  }
}

import {
  type AudioEmitter,
  type AudioEmitterOptions,
  AudioEventTrigger,
  type EventOrId,
  type PickHistory,
  type TriggerRule,
} from "../definitions/index.js";
import { failure, requireText, requireVector } from "../errors.js";
import { RawEmitter, wasmNumbers } from "../wasm/runtime.js";
import type { Core } from "./core.js";
import { emitterSettings } from "./emitter-settings.js";
import { durationOf, type GlideOptions, type ParameterValue } from "./glide.js";
import type { EventInstance, Instance, PlayOptions, Position, StopOptions } from "./instance.js";

export interface EmitterOptions extends AudioEmitterOptions {
  /** Default: the origin. */
  position?: Position;
}

/** A place that sounds come from, with its own volume, parameters and history of picks. */
export interface Emitter {
  /** Linear, for all that it plays. */
  volume: number;
  /** From 0 to 1: what the built-in parameter `$occlusion` reads for its sounds. */
  occlusion: number;
  /** A copy as plain data. Save and restore it for rollback and late joiners. */
  history: PickHistory;
  /** Plays an event, or the emitter's own. */
  play(event?: EventOrId, options?: PlayOptions): EventInstance;
  /** Stops all that it is playing. */
  stop(options?: StopOptions): void;
  /** Runs the rules that start or stop on `message`. Returns what they started. */
  send(message: string, options?: PlayOptions): EventInstance[];
  /** Sounds that have begun follow at the next `audio.update()`. NaN keeps the last good position. */
  setPosition(x: number, y: number, z: number): void;
  /** Overrides a global parameter for this emitter. `null` goes back to the global value. */
  setParameter(name: string, value: ParameterValue | null, options?: GlideOptions): void;
  /** Stops its loops and streams. Its one-shots play out. */
  dispose(): void;
}

/** Past this, a coordinate would overflow WebAudio's 32-bit arithmetic. */
const FARTHEST = 1e18;

/** @internal */
export class LiveEmitter implements Emitter {
  readonly #core: Core;
  readonly #event: EventOrId | null;
  readonly #rules: readonly TriggerRule[];
  readonly #instances = new Set<Instance>();
  /** Copies its position from the scene, but only while it has something to play. */
  readonly #follow: (() => void) | undefined;
  #raw: RawEmitter | undefined;
  /** Where its position is, among the wasm's numbers. */
  readonly #place: number;
  #volume = 1;
  #occlusion = 0;
  #lastHistory: PickHistory = {};

  constructor(
    core: Core,
    options: EmitterOptions | AudioEmitter | null,
    trigger?: AudioEventTrigger | null,
    follow?: (emitter: Emitter) => void,
  ) {
    const { position, ...stored } = (options ?? {}) as EmitterOptions;
    if (position) requireVector(position, "createEmitter: position");
    const settings = emitterSettings(stored);
    this.#core = core;
    this.#event = settings.event;
    this.#rules = trigger ? AudioEventTrigger.fromJSON(trigger).rules : [];
    this.#follow = follow && (() => follow(this));
    this.#raw = new RawEmitter();
    this.#place = this.#raw.place() >>> 3;
    this.volume = settings.volume;
    if (position) this.setPosition(position.x, position.y, position.z);
    if (settings.autoplay) this.play();
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#raw?.setVolume(volume);
    this.#volume = volume;
    for (const { id } of this.#instances) this.#core.raw?.followEmitterVolume(id);
  }

  get occlusion(): number {
    return this.#occlusion;
  }

  set occlusion(occlusion: number) {
    this.#raw?.setOcclusion(occlusion);
    this.#occlusion = occlusion;
    this.#followParameters();
  }

  get history(): PickHistory {
    return this.#raw?.history() ?? this.#lastHistory;
  }

  set history(history: PickHistory) {
    this.#raw?.setHistory(history);
  }

  play(event = this.#event, options: PlayOptions = {}): Instance {
    const core = this.#core;
    if (!this.#raw || core.disposed) return core.disposedInstance(event);
    if (!event) throw failure("invalid-option", "play: this emitter has no event of its own");
    this.#follow?.();
    const instance = core.play(event, options, this.#raw, this.#forget);
    if (!instance.reason) {
      this.#instances.add(instance);
      if (this.#follow) core.followers.add(this.#follow);
      if (this.#follow && !core.offline) core.followersOfNewPlays.add(this.#follow);
    }
    return instance;
  }

  stop(options?: StopOptions): void {
    for (const instance of this.#instances) instance.stop(options);
  }

  send(message: string, options?: PlayOptions): EventInstance[] {
    // Stops come first, so that one message can end a sound and start it afresh.
    for (const instance of this.#instances) {
      if ((instance.rule as TriggerRule | undefined)?.stopEvent === message) instance.stop();
    }
    const starting = this.#rules.filter((rule) => rule.startEvent === message);
    return starting.map((rule) =>
      Object.assign(this.play(rule.event ?? rule.eventId, options), { rule }),
    );
  }

  setPosition(x: number, y: number, z: number): void {
    if (!this.#raw || !(Math.abs(x) + Math.abs(y) + Math.abs(z) < FARTHEST)) return;
    const numbers = wasmNumbers();
    numbers[this.#place] = x;
    numbers[this.#place + 1] = y;
    numbers[this.#place + 2] = z;
    // Offline, nothing waits for the task's end, where a new sound would be placed again.
    if (this.#core.offline)
      for (const { id } of this.#instances) this.#core.raw?.followEmitterMove(id);
  }

  setParameter(name: string, value: ParameterValue | null, options?: GlideOptions): void {
    const duration = durationOf(options, "setParameter");
    this.#core.parametersSet.add(requireText(name, "a parameter's name"));
    if (this.#raw) this.#core.raw?.setEmitterParameter(this.#raw, name, value, duration);
    this.#followParameters();
  }

  dispose(): void {
    for (const instance of this.#instances) this.#core.raw?.stopIfEndless(instance.id);
    if (this.#follow) this.#core.followers.delete(this.#follow);
    this.#lastHistory = this.history;
    this.#instances.clear();
    this.#raw?.free();
    this.#raw = undefined;
  }

  #followParameters(): void {
    for (const { id } of this.#instances) this.#core.raw?.followParameters(id);
  }

  readonly #forget = (instance: Instance): void => {
    this.#instances.delete(instance);
    if (this.#follow && this.#instances.size === 0) this.#core.followers.delete(this.#follow);
  };
}

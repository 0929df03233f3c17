import {
  type AudioEmitter,
  AudioEventTrigger,
  type EventOrId,
  type PickHistory,
  type TriggerRule,
} from "../definitions/index.js";
import { failure, requireText, requireVector } from "../errors.js";
import { RawEmitter, wasmNumbers } from "../wasm/runtime.js";
import type { Core } from "./core.js";
import type { Emitter, EmitterOptions } from "./emitter.js";
import { emitterSettings } from "./emitter-settings.js";
import { durationOf, type GlideOptions, type ParameterValue } from "./glide.js";
import type {
  EventInstance,
  Instance,
  InstanceOwner,
  PlayOptions,
  StopOptions,
} from "./instance.js";

/**
 * How an emitter follows something in a scene.
 * @internal
 */
export interface Following {
  /** Called before it can play. */
  onCreate(emitter: Emitter): void;
  follow(emitter: Emitter): void;
}

/** Past this, a coordinate would overflow WebAudio's 32-bit arithmetic. */
const FARTHEST = 1e18;

/** @internal */
export class LiveEmitter implements Emitter {
  readonly #core: Core;
  readonly #event: EventOrId | null;
  readonly #rules: readonly TriggerRule[];
  readonly #instances = new Set<Instance>();
  /** The ids of its instances' releases, which outlast them. Some may have ended. */
  #releases: number[] = [];
  /** Copies its position from the scene, but only while it has something to play. */
  readonly #follow: (() => void) | undefined;
  #raw: RawEmitter | undefined;
  /** Where its position and its direction are, among the wasm's numbers. */
  readonly #place: number;
  /** The same, for each parameter that was last set to a number at once. */
  #parameterPlaces: Map<string, number> | undefined;
  readonly #owner: InstanceOwner;
  #volume = 1;
  #occlusion = 0;
  #lastHistory: PickHistory = {};

  constructor(
    core: Core,
    options: EmitterOptions | AudioEmitter | null,
    trigger?: AudioEventTrigger | null,
    following?: Following,
  ) {
    const { position, ...stored } = (options ?? {}) as EmitterOptions;
    if (position) requireVector(position, "createEmitter: position");
    const settings = emitterSettings(stored);
    this.#core = core;
    this.#event = settings.event;
    this.#rules = trigger ? AudioEventTrigger.fromJSON(trigger).rules : [];
    this.#follow =
      following &&
      (() => {
        following.follow(this);
        if (this.#instances.size === 0) this.#forgetReleases();
      });
    this.#owner = {
      emitter: this,
      forget: (instance) => this.#forget(instance),
      addRelease: (id) => this.#releases.push(id),
    };
    following?.onCreate(this);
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
    for (const id of this.#releases) this.#core.raw?.followEmitterVolume(id);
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
    this.#forgetReleases();
    const instance = core.play(event, options, this.#raw, this.#owner);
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
    this.#write(this.#place, x, y, z);
  }

  setDirection(x: number, y: number, z: number): void {
    if (typeof x !== "number") requireVector({ x, y, z }, "setDirection: its three arguments");
    this.#write(this.#place + 3, x, y, z);
  }

  setVelocity(x: number | null, y = NaN, z = NaN): void {
    if (x !== null) requireVector({ x, y, z }, "setVelocity: its three arguments");
    this.#raw?.setVelocity(x !== null, x ?? 0, y, z);
    if (this.#core.offline) this.#followParameters();
  }

  setParameter(name: string, value: ParameterValue | null, options?: GlideOptions): void {
    const isPlain = options === undefined && Number.isFinite(value);
    const place = isPlain && this.#parameterPlaces?.get(name);
    if (place) {
      wasmNumbers()[place] = value as number;
    } else {
      const duration = durationOf(options, "setParameter");
      this.#core.parametersSet.add(requireText(name, "a parameter's name"));
      if (!this.#raw) return;
      this.#core.raw?.setEmitterParameter(this.#raw, name, value, duration);
      this.#parameterPlaces ??= new Map();
      this.#parameterPlaces.set(name, isPlain ? this.#raw.addressOf(name) >>> 3 : 0);
    }
    this.#followParameters();
  }

  dispose(): void {
    for (const instance of this.#instances) this.#core.raw?.stopIfEndless(instance.id);
    if (this.#follow) this.#core.followers.delete(this.#follow);
    this.#lastHistory = this.history;
    this.#instances.clear();
    this.#raw?.free();
    this.#raw = this.#parameterPlaces = undefined;
  }

  #write(place: number, x: number, y: number, z: number): void {
    if (!this.#raw || !(Math.abs(x) + Math.abs(y) + Math.abs(z) < FARTHEST)) return;
    const numbers = wasmNumbers();
    numbers[place] = x;
    numbers[place + 1] = y;
    numbers[place + 2] = z;
    // Offline, nothing waits for the task's end, where a new sound would be placed again.
    if (!this.#core.offline) return;
    for (const { id } of this.#instances) this.#core.raw?.followEmitterMove(id);
    this.#core.occlusion?.ask();
  }

  #followParameters(): void {
    for (const { id } of this.#instances) this.#core.raw?.followParameters(id);
    for (const id of this.#releases) this.#core.raw?.followParameters(id);
  }

  #forget(instance: Instance): void {
    this.#instances.delete(instance);
    this.#stopFollowingIfSilent();
  }

  #forgetReleases(): void {
    if (this.#releases.length === 0) return;
    this.#releases = this.#releases.filter((id) => this.#core.raw?.state(id) !== "ended");
    this.#stopFollowingIfSilent();
  }

  #stopFollowingIfSilent(): void {
    const isSilent = this.#instances.size + this.#releases.length === 0;
    if (this.#follow && isSilent) this.#core.followers.delete(this.#follow);
  }
}

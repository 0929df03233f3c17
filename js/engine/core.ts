import type { EventDescription, EventOrId } from "../definitions/index.js";
import { failure, refuseUnknownKeys, requireVector } from "../errors.js";
import { RawEmitter, RawEngine, type RawEvent, startRuntime } from "../wasm/runtime.js";
import { Assets, type EventFiles } from "./assets.js";
import { Catalog } from "./catalog.js";
import { HrtfLoader } from "./hrtf.js";
import { Instance, type PlayOptions } from "./instance.js";
import { Network } from "./network.js";
import type { EngineOptions } from "./options.js";
import type { SampleFile } from "./sample-file.js";
import { watchLock } from "./unlock.js";
import { atAudioTime, taskEnd } from "./wake.js";

const PLAY_KEYS = [
  "gain",
  "pitch",
  "at",
  "signal",
  "position",
  "seed",
  "when",
  "offset",
  "maxLate",
];
/** How often the engine updates itself when no frame does, as in a hidden tab. */
const IDLE_UPDATE_MS = 50;

/**
 * What the engine's public objects share: the wasm engine, the context, and their lifetimes.
 * @internal
 */
export class Core {
  readonly assets: Assets = new Assets(this);
  readonly catalog = new Catalog();
  /** Copy positions from the scene, before each update. */
  readonly followers = new Set<() => void>();
  /** Those of them whose emitters have played in the present task. */
  readonly followersOfNewPlays = new Set<() => void>();
  readonly network: Network;
  followListener: (() => void) | undefined;
  offline = false;
  hrtf: HrtfLoader | undefined;
  disposed = false;

  readonly #options: EngineOptions;
  readonly #compiled = new WeakMap<EventDescription, RawEvent>();
  readonly #disposal = new AbortController();
  #usesHrtf = false;
  #raw: RawEngine | undefined;
  #context: BaseAudioContext | undefined;
  #ownsContext = false;
  /** Holds the history of plays that have no emitter. */
  #unplaced: RawEmitter | undefined;
  #stopWatching: (() => void) | undefined;
  #idleTimer: ReturnType<typeof setInterval> | undefined;
  #updatedByFrame = false;

  constructor(options: EngineOptions) {
    this.#options = { ...options };
    this.#context = options.context ?? options.destination?.context;
    this.network = new Network(options);
  }

  /** Made at first use, and gone once disposed, which turns `raw?.call()` into a no-op. */
  get raw(): RawEngine | undefined {
    if (!this.#raw && !this.disposed) {
      const { maxVoices = 32, maxHrtfVoices = 8, seed } = this.#options;
      startRuntime();
      this.#raw = new RawEngine(this, maxVoices, maxHrtfVoices, seed);
      if (this.#context) this.#attach(this.#raw, this.#context);
    }
    return this.#raw;
  }

  /** `raw`, with the context made too, where there is WebAudio. */
  get connected(): RawEngine | undefined {
    const { raw } = this;
    if (raw && !this.#context && typeof AudioContext === "function") {
      this.#context = new AudioContext();
      this.#ownsContext = true;
      this.#attach(raw, this.#context);
    }
    return raw;
  }

  get context(): BaseAudioContext {
    const context = this.#context ?? (this.connected && this.#context);
    if (context) return context;
    throw this.disposed
      ? failure("disposed", "The engine was disposed before it made a context")
      : failure("no-webaudio", "There is no AudioContext here. Pass the engine a context");
  }

  play(
    event: EventOrId,
    options: PlayOptions,
    emitter?: RawEmitter,
    onFinish?: (instance: Instance) => void,
  ): Instance {
    const raw = this.connected;
    if (!raw) return this.disposedInstance();
    refuseUnknownKeys(options, PLAY_KEYS, "play");
    const { gain = 0, pitch = 0, offset = 0, position, signal } = options;
    if (position) requireVector(position, "play: position");
    if (signal && typeof signal.addEventListener !== "function") {
      throw failure("invalid-option", "play: signal must be an AbortSignal");
    }
    const compiled = this.#compile(raw, this.catalog.event(event));
    this.followListener?.();
    const instance = new Instance(this, pitch, onFinish);
    this.#unplaced ??= new RawEmitter();
    instance.id = raw.play(
      compiled,
      emitter ?? this.#unplaced,
      instance,
      options.seed,
      gain,
      pitch,
      position?.x ?? NaN,
      position?.y ?? NaN,
      position?.z ?? NaN,
      options.when,
      options.at,
      offset,
      options.maxLate,
      signal?.aborted ?? false,
    );
    if (!instance.reason) {
      if (signal) instance.cancelOn(signal);
      if (!this.offline) this.#idleTimer ??= setInterval(() => this.#idle(), IDLE_UPDATE_MS);
    }
    return instance;
  }

  disposedInstance(): Instance {
    const instance = new Instance(this, 0);
    instance.finish("disposed");
    return instance;
  }

  /** Compiles ahead of the first play, so that `lookAhead` allows for the events' pre-roll. */
  prepare(events: EventDescription[]): EventFiles[] {
    const { raw } = this;
    return raw ? events.map((event) => ({ event, files: this.#compile(raw, event).files() })) : [];
  }

  update(): void {
    this.#updatedByFrame = true;
    this.#update(true);
  }

  dispose(): void {
    if (this.disposed) return;
    const raw = this.#raw;
    this.disposed = true;
    this.#raw = undefined;
    this.#stopWatching?.();
    this.#disposal.abort();
    clearInterval(this.#idleTimer);
    this.assets.store.clear();
    this.followers.clear();
    this.followListener = undefined;
    const close = () => {
      raw?.disconnect();
      raw?.free();
      if (this.#ownsContext) (this.#context as AudioContext).close().catch(() => {});
    };
    const fade = raw?.fadeAway() ?? 0;
    if (fade > 0) setTimeout(close, fade * 1000 + IDLE_UPDATE_MS);
    else close();
  }

  /** Called by Rust. */
  sampleFile(urls: string[], stream: boolean, joined: boolean, cuts: number[]): SampleFile {
    return this.assets.sampleFile(urls, stream, joined, cuts);
  }

  /** Called by Rust. */
  async callAtTaskEnd(): Promise<void> {
    await taskEnd();
    // What the task has moved since it played a sound must hold from that sound's first sample.
    for (const follow of this.followersOfNewPlays) follow();
    this.followersOfNewPlays.clear();
    this.followListener?.();
    this.#raw?.endTask();
  }

  /** Called by Rust. */
  callAt(time: number): void {
    atAudioTime(this.context, time, () => this.#update(false));
  }

  #compile(raw: RawEngine, event: EventDescription): RawEvent {
    let compiled = this.#compiled.get(event);
    if (!compiled) {
      compiled = raw.compile(event);
      this.#compiled.set(event, compiled);
      this.#usesHrtf ||= compiled.usesHrtf();
      this.#loadHrtf();
    }
    return compiled;
  }

  #loadHrtf(): void {
    if (!this.#usesHrtf || !this.#context || this.offline) return;
    const onLoad = () => this.#raw?.hrtfLoaded();
    this.hrtf ??= new HrtfLoader(this.#context, this.#disposal.signal, onLoad);
  }

  #attach(raw: RawEngine, context: BaseAudioContext): void {
    this.offline = "startRendering" in context;
    raw.connect(context, this.#options.destination ?? context.destination, this.offline);
    if (this.offline) context.addEventListener("complete", () => this.#raw?.update(false));
    else
      this.#stopWatching = watchLock(context as AudioContext, this.#options, (gate) =>
        raw.setGate(gate),
      );
    this.#loadHrtf();
  }

  #update(byFrame: boolean): boolean {
    this.followListener?.();
    for (const follow of this.followers) follow();
    return this.connected?.update(byFrame) ?? false;
  }

  #idle(): void {
    if (!this.#updatedByFrame && !this.#update(false)) {
      clearInterval(this.#idleTimer);
      this.#idleTimer = undefined;
    }
    this.#updatedByFrame = false;
  }
}

import type { EventDescription, EventOrId, MixerSnapshot, Score } from "../definitions/index.js";
import { failure } from "../errors.js";
import { RawEmitter, RawEngine, type RawEvent, startRuntime } from "../wasm/runtime.js";
import { Assets, type EventFiles } from "./assets.js";
import { Catalog } from "./catalog.js";
import { Compiler } from "./compiler.js";
import { CueQueue } from "./cues.js";
import { HrtfLoader } from "./hrtf.js";
import { loadResponse } from "./impulse-response.js";
import { Instance, type InstanceOwner, type PlayOptions } from "./instance.js";
import { Network } from "./network.js";
import type { Occlusion } from "./occluder.js";
import type { EngineOptions } from "./options.js";
import { checkPlayOptions } from "./play-options.js";
import type { SampleFile } from "./sample-file.js";
import { watchLock } from "./unlock.js";
import { atAudioTime, taskEnd } from "./wake.js";
import type { Zone } from "./zone.js";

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
  readonly cues = new CueQueue();
  /** Those that have not ended, in order of play. */
  readonly instances = new Set<Instance>();
  /** The names of parameters, so that one which nothing reads can be found. */
  readonly parametersSet = new Set<string>();
  readonly compiler = new Compiler(() => {
    this.#usesHrtf = true;
    this.#loadHrtf();
  });
  readonly zones = new Set<Zone>();
  /** The id of the latest. */
  appliedSnapshot: string | undefined;
  /** Each takes a new version of any snapshot, and goes over to it if it is its own. */
  readonly pushedSnapshots = new Set<(snapshot: MixerSnapshot) => void>();
  playWatchers: ((instance: Instance) => void)[] = [];
  occlusion: Occlusion | undefined;
  speedOfSound: number;
  /** Settles when the reverbs' files have loaded or failed. */
  responses: Promise<unknown> | undefined;
  followListener: (() => void) | undefined;
  offline = false;
  hrtf: HrtfLoader | undefined;
  disposed = false;

  readonly #options: EngineOptions;
  readonly #disposal = new AbortController();
  #usesHrtf = false;
  #raw: RawEngine | undefined;
  #context: BaseAudioContext | undefined;
  #ownsContext = false;
  /** Holds the history of plays that have no emitter. */
  #unplaced: RawEmitter | undefined;
  #noteIfRunning: (() => void) | undefined;
  #idleTimer: ReturnType<typeof setInterval> | undefined;
  #updatedByFrame = false;
  #frameLookAhead: number | undefined;

  constructor(options: EngineOptions) {
    this.#options = { ...options };
    this.speedOfSound = options.speedOfSound ?? 343;
    this.#context = options.context ?? options.destination?.context;
    this.network = new Network(options, (message) => this.assets.store.warnOnce(message));
  }

  /** Made at first use, and gone once disposed, which turns `raw?.call()` into a no-op. */
  get raw(): RawEngine | undefined {
    if (!this.#raw && !this.disposed) {
      const { maxVoices = 32, maxHrtfVoices = 8, seed } = this.#options;
      startRuntime();
      this.#raw = new RawEngine(this, maxVoices, maxHrtfVoices, seed);
      this.#raw.setSpeedOfSound(this.speedOfSound);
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
    owner?: InstanceOwner,
  ): Instance {
    const raw = this.connected;
    if (!raw) return this.disposedInstance(event);
    checkPlayOptions(options);
    const description = this.catalog.event(event);
    const instance = new Instance(this, description, options, owner);
    this.start(instance, this.compiler.event(raw, description), options, emitter);
    return instance;
  }

  /** `options` have been checked. */
  start(instance: Instance, compiled: RawEvent, options: PlayOptions, emitter?: RawEmitter): void {
    const raw = this.#raw;
    if (!raw) return;
    const {
      gain = 0,
      pitch = 0,
      pan = 0,
      offset = 0,
      position,
      signal,
      parameters,
      onCue,
    } = options;
    this.followListener?.();
    this.#noteIfRunning?.();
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
      pan,
      options.fadeIn,
      parameters,
      !!onCue,
      signal?.aborted ?? false,
    );
    for (const name in parameters) this.parametersSet.add(name);
    if (!instance.reason) {
      this.instances.add(instance);
      if (signal) instance.cancelOn(signal);
      if (!this.offline) this.#idleTimer ??= setInterval(() => this.#idle(), IDLE_UPDATE_MS);
    }
    for (const watcher of this.playWatchers) watcher(instance);
    if (this.offline) this.occlusion?.ask();
  }

  disposedInstance(event: EventOrId | null): Instance {
    const description = typeof event === "string" ? this.catalog.findEvent(event) : event;
    const instance = new Instance(this, description as EventDescription, {});
    instance.finish("disposed");
    return instance;
  }

  /** Compiles ahead of the first play, so that `lookAhead` allows for the events' pre-roll. */
  prepare(events: readonly (EventDescription | Score)[]): EventFiles[] {
    const { raw } = this;
    return raw ? events.map((event) => this.compiler.filesOf(raw, event)) : [];
  }

  /** Has the instances of each event follow the one that replaces it. */
  replaceEvents(replacements: Map<EventDescription, EventDescription>): void {
    const { raw } = this;
    for (const each of this.instances) each.event = replacements.get(each.event) ?? each.event;
    for (const [old, next] of replacements) if (raw) this.compiler.replace(raw, old, next);
  }

  /** `lookAhead`, read once a task, since each of a crowd's trackers asks for it. */
  frameLookAhead(): number {
    if (this.#frameLookAhead === undefined) {
      this.#frameLookAhead = this.connected?.lookAhead() ?? 0;
      queueMicrotask(() => {
        this.#frameLookAhead = undefined;
      });
    }
    return this.#frameLookAhead;
  }

  /** Call when a file has loaded, failed or been dropped. */
  filesChanged(): void {
    this.raw?.filesChanged();
    if (this.offline) this.occlusion?.ask();
  }

  update(): void {
    this.#updatedByFrame = true;
    this.#frameLookAhead = undefined;
    this.#update(true);
  }

  dispose(): void {
    if (this.disposed) return;
    const raw = this.#raw;
    this.disposed = true;
    this.#raw = undefined;
    this.#disposal.abort();
    clearInterval(this.#idleTimer);
    this.assets.store.clear();
    this.followers.clear();
    this.cues.clear();
    this.followListener = this.occlusion = undefined;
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
  dropUnaskedPieces(): void {
    this.assets.store.pieces.dropUnasked();
  }

  /** Called by Rust. */
  async callAtTaskEnd(): Promise<void> {
    await taskEnd();
    // What the task has moved since it played a sound must hold from that sound's first sample.
    for (const follow of this.followersOfNewPlays) follow();
    this.followersOfNewPlays.clear();
    this.followListener?.();
    this.occlusion?.ask();
    this.#raw?.endTask();
    // That may have begun more sounds, such as the laps of a scatter.
    this.occlusion?.ask();
  }

  /** Called by Rust. */
  loadResponse(node: ConvolverNode, url: string, preDelay: number): void {
    this.responses = Promise.all([
      this.responses,
      loadResponse(this.assets, node, url, preDelay),
    ]).then(() => {});
  }

  /** Read by Rust. Outside Firefox, a loop of nodes hears its own output one block late. */
  get framesAddedToLoops(): number {
    return navigator.userAgent.includes("Gecko/") ? 0 : 128;
  }

  /** Called by Rust. */
  warnOfUnknownCase(event: string, parameter: string, name: string): void {
    const problem = `A switch on "${parameter}" in the event "${event}" has no child "${name}"`;
    this.assets.store.warnOnce(`${problem}, so it plays its first`);
  }

  /** Called by Rust. */
  callAt(time: number): void {
    atAudioTime(this.context, time, () => this.#update(false));
  }

  #loadHrtf(): void {
    if (!this.#usesHrtf || !this.#context || this.offline) return;
    const onLoad = () => this.#raw?.hrtfLoaded();
    this.hrtf ??= new HrtfLoader(this.#context, this.#disposal.signal, onLoad);
  }

  #attach(raw: RawEngine, context: BaseAudioContext): void {
    this.offline = "startRendering" in context;
    const end = this.offline
      ? (context as OfflineAudioContext).length / context.sampleRate
      : undefined;
    raw.connect(context, this.#options.destination ?? context.destination, end);
    if (this.offline) context.addEventListener("complete", () => this.#update(false));
    else {
      const [live, { signal }] = [context as AudioContext, this.#disposal];
      this.#noteIfRunning = watchLock(live, this.#options, signal, (gate) => raw.setGate(gate));
    }
    this.#loadHrtf();
  }

  #update(byFrame: boolean): boolean {
    this.followListener?.();
    for (const follow of this.followers) follow();
    const isBusy = this.connected?.update(byFrame) ?? false;
    this.occlusion?.ask(true);
    if (!this.cues.isEmpty) this.cues.deliver(() => this.#raw?.heardTime() ?? 0);
    // A cue's listener may have played something.
    return isBusy || this.instances.size > 0 || !this.cues.isEmpty;
  }

  #idle(): void {
    if (!this.#updatedByFrame && !this.#update(false)) {
      clearInterval(this.#idleTimer);
      this.#idleTimer = undefined;
    }
    this.#updatedByFrame = false;
  }
}

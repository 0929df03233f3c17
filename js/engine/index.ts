export type { PreloadOptions } from "./assets.js";
export type { BankSource } from "./bank.js";
export type { Bus } from "./bus.js";
export type { CueEvent } from "./cues.js";
export type { Emitter, EmitterOptions } from "./emitter.js";
export { type Attachment, AudioEngine, type Events } from "./engine.js";
export type { Explanation, SilenceCause } from "./explain.js";
export type { GlideOptions, ParameterValue } from "./glide.js";
export type {
  EndReason,
  EventInstance,
  InstanceState,
  PlayOptions,
  Position,
  StopOptions,
} from "./instance.js";
export type { ListenerPose } from "./listener.js";
export type {
  GoToOptions,
  Music,
  MusicEvent,
  MusicPosition,
  MusicState,
  PlayScoreOptions,
} from "./music.js";
export type { Occluder, OccluderOptions } from "./occluder.js";
export type { EngineOptions } from "./options.js";
export type { PoolOptions } from "./pool.js";
export type { PushedSnapshot } from "./snapshot.js";
export type { DropReason, EngineStats } from "./stats.js";
export type { Zone } from "./zone.js";

export {
  type RecordOptions,
  SoundController,
  type SoundControllerRule,
  SoundEmitter,
  type SoundEmitterJSON,
  SoundTrack,
  type SoundTrackJSON,
  type StringMode,
} from "./legacy/components.js";
export * from "./legacy/convert.js";
export * from "./legacy/dataset.js";
export * from "./legacy/flags.js";
export type { Bytes } from "./stored-bytes.js";

import type { AudioEmitter, AudioEventTrigger } from "../definitions/emitter.js";
import { type Bytes, viewOf } from "../stored-bytes.js";
import { datasetFromBinary, startStorage } from "../wasm/storage.js";
import {
  reviveController,
  reviveEmitter,
  type SoundController,
  type SoundEmitter,
  type StringMode,
} from "./components.js";

/** An entity of a legacy dataset. Conversion swaps its first two components for the other two. */
export interface LegacyEntity {
  id: number;
  SoundEmitter?: SoundEmitter;
  SoundController?: SoundController;
  AudioEmitter?: AudioEmitter;
  AudioEventTrigger?: AudioEventTrigger;
}

export interface DatasetOptions {
  /** Default `"interned"`. */
  strings?: StringMode;
}

/** Reads a binary dataset that holds only sound components, in order of entity id. */
export function readLegacyDataset(bytes: Bytes, options: DatasetOptions = {}): LegacyEntity[] {
  startStorage();
  const entities = datasetFromBinary(viewOf(bytes, "readLegacyDataset"), options);
  for (const entity of entities) {
    entity.SoundEmitter &&= reviveEmitter(entity.SoundEmitter);
    entity.SoundController &&= reviveController(entity.SoundController);
  }
  return entities;
}

import { readJSON } from "../definitions/json-text.js";
import { failure } from "../errors.js";
import { type Bytes, isBytes, kindOf, viewOf } from "../stored-bytes.js";
import {
  controllerFromBinary,
  controllerFromJSON,
  emitterFromBinary,
  emitterFromJSON,
  startStorage,
  trackFromJSON,
} from "../wasm/storage.js";
import { type SoundAttenuationFunction, SoundEmitterFlags, SoundTrackFlags } from "./flags.js";

/** How text is stored. The bytes do not say. Scenes and saves are interned. */
export type StringMode = "plain" | "interned";

export interface RecordOptions {
  /** A lone record does not carry its version. Default: the newest. */
  version?: number;
  /** Default `"plain"`. */
  strings?: StringMode;
}

export interface SoundTrackJSON {
  url: string | null;
  loop: boolean;
  time: number;
  volume: number;
  playing: boolean;
  startWhenReady: boolean;
  usingAssetAlias: boolean;
}

export interface SoundEmitterJSON {
  isPositioned: boolean;
  isAttenuated: boolean;
  channel: string | null;
  volume: number;
  tracks: SoundTrackJSON[];
  distanceMin: number;
  distanceMax: number;
  attenuation: SoundAttenuationFunction;
  panningModel: "HRTF" | "EqualPower";
}

export interface SoundControllerRule {
  /** One of these URLs played on each `startEvent`. */
  tracks: (string | null)[];
  startEvent: string | null;
  stopEvent: string | null;
  loop: boolean;
  volume: number;
  channel: string | null;
}

/** Data only: nothing plays it. Its fields may be edited before it is converted. */
abstract class Component {
  protected constructor() {
    throw failure("invalid-legacy", "A legacy component is made by fromJSON(), not new");
  }
}

/** One sound of a legacy emitter. */
export class SoundTrack extends Component implements SoundTrackJSON {
  declare url: string | null;
  declare loop: boolean;
  declare time: number;
  declare volume: number;
  declare playing: boolean;
  declare startWhenReady: boolean;
  declare usingAssetAlias: boolean;

  static fromJSON(json: object | string): SoundTrack {
    startStorage();
    return Object.setPrototypeOf(trackFromJSON(dataOf(json, "SoundTrack")), SoundTrack.prototype);
  }

  /** The booleans as `SoundTrackFlags`. */
  get flags(): number {
    return (
      (this.loop ? SoundTrackFlags.Loop : 0) |
      (this.playing ? SoundTrackFlags.Playing : 0) |
      (this.startWhenReady ? SoundTrackFlags.StartWhenReady : 0) |
      (this.usingAssetAlias ? SoundTrackFlags.UsingAliasURL : 0)
    );
  }

  toJSON(): SoundTrackJSON {
    return { ...this };
  }
}

/** A legacy emitter, whose tracks all played at once. It converts to an `AudioEmitter`. */
export class SoundEmitter extends Component implements SoundEmitterJSON {
  declare isPositioned: boolean;
  declare isAttenuated: boolean;
  declare channel: string | null;
  declare volume: number;
  declare tracks: SoundTrack[];
  declare distanceMin: number;
  declare distanceMax: number;
  declare attenuation: SoundAttenuationFunction;
  declare panningModel: "HRTF" | "EqualPower";

  static fromJSON(json: object | string): SoundEmitter {
    return reviveEmitter(readEmitter(json, "SoundEmitter"));
  }

  /** Reads one record of version 0, 1 or 2, and upgrades it. */
  static fromBinary(bytes: Bytes, options: RecordOptions = {}): SoundEmitter {
    startStorage();
    return reviveEmitter(emitterFromBinary(viewOf(bytes, "SoundEmitter.fromBinary"), options));
  }

  /** The booleans as `SoundEmitterFlags`. */
  get flags(): number {
    return (
      (this.isPositioned ? SoundEmitterFlags.Spatialization : 0) |
      (this.isAttenuated ? SoundEmitterFlags.Attenuation : 0)
    );
  }

  toJSON(): SoundEmitterJSON {
    return { ...this, tracks: this.tracks.map((track) => ({ ...track })) };
  }
}

/** Legacy rules that played sounds on messages. It converts to an `AudioEventTrigger`. */
export class SoundController extends Component {
  declare rules: SoundControllerRule[];

  static fromJSON(json: object | string): SoundController {
    return reviveController(readController(json, "SoundController"));
  }

  /** Reads one record. Version 0 is the only one. */
  static fromBinary(bytes: Bytes, options: RecordOptions = {}): SoundController {
    startStorage();
    const view = viewOf(bytes, "SoundController.fromBinary");
    return reviveController(controllerFromBinary(view, options));
  }

  toJSON(): SoundControllerRule[] {
    return structuredClone(this.rules);
  }
}

/** @internal */
export function readEmitter(json: unknown, subject: string): SoundEmitterJSON {
  startStorage();
  return emitterFromJSON(dataOf(json, subject), subject);
}

/** @internal */
export function readController(json: unknown, subject: string): SoundControllerRule[] {
  startStorage();
  return controllerFromJSON(dataOf(json, subject), subject);
}

/** @internal */
export function reviveEmitter(json: SoundEmitterJSON): SoundEmitter {
  for (const track of json.tracks) Object.setPrototypeOf(track, SoundTrack.prototype);
  return Object.setPrototypeOf(json, SoundEmitter.prototype);
}

/** @internal */
export function reviveController(rules: SoundControllerRule[]): SoundController {
  return Object.setPrototypeOf({ rules }, SoundController.prototype);
}

/** A host's own component class is read through its `toJSON()`. */
function dataOf(json: unknown, subject: string): unknown {
  const toJSON = (json as { toJSON?: unknown } | null | undefined)?.toJSON;
  if (typeof toJSON === "function" && !(json instanceof Component) && !isBytes(json)) {
    return toJSON.call(json);
  }
  // Every key is optional and others are ignored, so it would read as an empty component.
  if (kindOf(json) === "Promise") throw failure("invalid-legacy", `${subject} is a Promise`);
  return readJSON(json as object, subject);
}

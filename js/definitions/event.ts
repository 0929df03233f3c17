import type { AudioClip } from "./clips.js";
import type { AnimationCurve } from "./curve.js";
import { Definition, define } from "./definition.js";

export const PanningModel = Object.freeze({
  HRTF: "HRTF",
  EqualPower: "EqualPower",
  /** Fades with distance but never pans. */
  None: "None",
});
export type PanningModel = (typeof PanningModel)[keyof typeof PanningModel];

/** Which instance gives way at `maxInstances`. */
export const StealMode = Object.freeze({
  Oldest: "oldest",
  Quietest: "quietest",
  Farthest: "farthest",
  /** The new instance does not play. */
  Newest: "newest",
});
export type StealMode = (typeof StealMode)[keyof typeof StealMode];

export interface EventOptions {
  /** Default `"effects"`. */
  busId?: string;
  /** Whether it fades with distance and pans around the listener. */
  is3D?: boolean;
  /** Nearer than this, it gets no louder. Default 1. */
  distanceMin?: number;
  /** From here on, it is silent. Default 100. */
  distanceMax?: number;
  /** Linear volume by distance. Default: inverse distance, lowered to reach 0 at `distanceMax`. */
  attenuation?: AnimationCurve | null;
  /** Default `PanningModel.EqualPower`. */
  panningModel?: PanningModel;
  /** How many instances with this id may play at once. Default: any number. */
  maxInstances?: number | null;
  /** Default `StealMode.Oldest`. */
  stealMode?: StealMode;
  /** A whole number. When voices run short, a higher one is heard before any lower. Default 0. */
  priority?: number;
}

/** A playable sound: what it is made of, where it goes, and how many may play at once. */
export class EventDescription extends Definition {
  static readonly type = "EventDescription";
  declare readonly type: "EventDescription";
  declare readonly id: string;
  declare readonly rootClip: AudioClip;
  declare readonly busId: string;
  declare readonly is3D: boolean;
  declare readonly distanceMin: number;
  declare readonly distanceMax: number;
  declare readonly attenuation: AnimationCurve | null;
  declare readonly panningModel: PanningModel;
  declare readonly maxInstances: number | null;
  declare readonly stealMode: StealMode;
  declare readonly priority: number;

  static from(id: string, rootClip: AudioClip, options?: EventOptions): EventDescription {
    return define(EventDescription, { ...options, id, rootClip });
  }
}

/** An event, or the id of one in a loaded bank. */
export type EventOrId = EventDescription | string;

export interface AudioEmitterOptions {
  event?: EventOrId | null;
  /** Plays the event as soon as the emitter is made. */
  autoplay?: boolean;
  /** Linear. */
  volume?: number;
}

/** The stored form of an emitter, for `createEmitter`. */
export class AudioEmitter extends Definition {
  static readonly type = "AudioEmitter";
  declare readonly type: "AudioEmitter";
  declare readonly event: EventDescription | null;
  /** Set in place of `event` when the event was given by id. */
  declare readonly eventId: string | null;
  declare readonly autoplay: boolean;
  declare readonly volume: number;

  static from(options: AudioEmitterOptions = {}): AudioEmitter {
    return define(AudioEmitter, withEventId(options));
  }
}

export interface TriggerRuleOptions {
  /** The message that plays the event. */
  startEvent: string;
  /** The message that stops what this rule started. */
  stopEvent?: string | null;
  event: EventOrId;
}

export interface TriggerRule {
  readonly startEvent: string;
  readonly stopEvent: string | null;
  readonly event: EventDescription | null;
  /** Set in place of `event` when the event was given by id. */
  readonly eventId: string | null;
}

/** The stored form of an emitter's rules, which `emitter.send` runs. */
export class AudioEventTrigger extends Definition {
  static readonly type = "AudioEventTrigger";
  declare readonly type: "AudioEventTrigger";
  declare readonly rules: readonly TriggerRule[];

  static from(rules: TriggerRuleOptions | readonly TriggerRuleOptions[]): AudioEventTrigger {
    return define(AudioEventTrigger, { rules: [rules].flat().map(withEventId) });
  }
}

function withEventId(options: { event?: EventOrId | null }): object {
  const event = options?.event;
  return typeof event === "string" ? { ...options, event: null, eventId: event } : options;
}

import {
  AudioEmitterFields,
  type AudioEmitterInput,
  AudioEventTriggerFields,
  type TriggerRuleInput,
} from "../generated/emitter.js";
import { define } from "./definition.js";
import type { EventOrId } from "./event.js";

export type { TriggerRule } from "../generated/emitter.js";

export interface AudioEmitterOptions extends Omit<AudioEmitterInput, "event" | "eventId"> {
  event?: EventOrId | null;
}

/** The stored form of an emitter, for `createEmitter`. */
export class AudioEmitter extends AudioEmitterFields {
  static from(options: AudioEmitterOptions = {}): AudioEmitter {
    return define(AudioEmitter, withEventId(options));
  }
}

export interface TriggerRuleOptions extends Omit<TriggerRuleInput, "event" | "eventId"> {
  event: EventOrId;
}

/** The stored form of an emitter's rules, which `emitter.send` runs. */
export class AudioEventTrigger extends AudioEventTriggerFields {
  static from(rules: TriggerRuleOptions | readonly TriggerRuleOptions[]): AudioEventTrigger {
    return define(AudioEventTrigger, { rules: [rules].flat().map(withEventId) });
  }
}

function withEventId(options: { event?: EventOrId | null }): object {
  const event = options?.event;
  return typeof event === "string" ? { ...options, event: null, eventId: event } : options;
}

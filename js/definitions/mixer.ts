import { Definition, define } from "./definition.js";
import type { BusEffect } from "./effects.js";

/** The buses that an engine starts with. The other three feed `master`. */
export const DefaultBus = Object.freeze({
  Master: "master",
  Effects: "effects",
  Music: "music",
  Ambient: "ambient",
});
export type DefaultBus = (typeof DefaultBus)[keyof typeof DefaultBus];

/** A copy of a bus's output, taken after its fader, into another bus. */
export interface BusSend {
  readonly targetBusId: string;
  readonly levelDb?: number;
}

export interface BusOptions {
  /** A bus with no parent feeds the engine's output. */
  parentId?: string | null;
  gainDb?: number;
  effects?: readonly BusEffect[];
  sends?: readonly BusSend[];
}

/** A chain of effects, then a fader, feeding its parent. */
export class BusDefinition extends Definition {
  static readonly type = "BusDefinition";
  declare readonly type: "BusDefinition";
  declare readonly id: string;
  declare readonly parentId: string | null;
  declare readonly gainDb: number;
  declare readonly effects: readonly BusEffect[];
  declare readonly sends: readonly Required<BusSend>[];

  static from(id: string, options?: BusOptions): BusDefinition {
    return define(BusDefinition, { ...options, id });
  }
}

/** A state of the mix. Buses that it does not name stay as they are. */
export class MixerSnapshot extends Definition {
  static readonly type = "MixerSnapshot";
  declare readonly type: "MixerSnapshot";
  declare readonly id: string;
  declare readonly gains: Readonly<Record<string, number>>;

  /** `gains` are decibels by bus id, on top of each bus's own gain. */
  static from(id: string, gains: Readonly<Record<string, number>>): MixerSnapshot {
    return define(MixerSnapshot, { id, gains });
  }
}

export interface DuckingOptions {
  triggerBusId: string;
  targetBusId: string;
  /** Default -6. */
  duckDb?: number;
  /** Seconds to go all the way down. Default 0.1. */
  attack?: number;
  /** Seconds to come all the way back. Default 0.4. */
  release?: number;
}

/** Lowers one bus while anything sounds on another, or below it. */
export class DuckingRule extends Definition {
  static readonly type = "DuckingRule";
  declare readonly type: "DuckingRule";
  declare readonly triggerBusId: string;
  declare readonly targetBusId: string;
  declare readonly duckDb: number;
  declare readonly attack: number;
  declare readonly release: number;

  static from(options: DuckingOptions): DuckingRule {
    return define(DuckingRule, options);
  }
}

import type { AnimationCurve } from "./curve.js";
import { Definition, define } from "./definition.js";
import type { OptionsOf } from "./effects.js";
import type { EventDescription } from "./event.js";
import type { BusDefinition, DuckingRule, MixerSnapshot } from "./mixer.js";

/** Scales a bus by the linear volume that a curve gives for a parameter. */
export interface ParameterBinding {
  readonly parameter: string;
  readonly busId: string;
  readonly curve: AnimationCurve;
}

/** A game's sound design in one file, for `audio.loadBank`. */
export class SoundBank extends Definition {
  static readonly type = "SoundBank";
  declare readonly type: "SoundBank";
  declare readonly format: "heelstrike-bank";
  declare readonly version: number;
  /** Loading a bank replaces the one loaded under the same id. Default `"main"`. */
  declare readonly id: string;
  /** Played by their ids. */
  declare readonly events: readonly EventDescription[];
  /** Replaces the mixer. When `null`, the bank uses the buses that are there. */
  declare readonly buses: readonly BusDefinition[] | null;
  /** The value that each parameter has until the game sets it. */
  declare readonly parameters: Readonly<Record<string, number>>;
  declare readonly bindings: readonly ParameterBinding[];
  /** Applied by their ids. */
  declare readonly snapshots: readonly MixerSnapshot[];
  declare readonly duckers: readonly DuckingRule[];

  static from(contents: OptionsOf<SoundBank>): SoundBank {
    return define(SoundBank, contents);
  }
}

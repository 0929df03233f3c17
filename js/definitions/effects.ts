import { failure } from "../errors.js";
import { Definition, define } from "./definition.js";

export type BusEffect = EqEffect | CompressorEffect | ReverbEffect;

export const EqFilterType = Object.freeze({
  Lowpass: "lowpass",
  Highpass: "highpass",
  Bandpass: "bandpass",
  Lowshelf: "lowshelf",
  Highshelf: "highshelf",
  Peaking: "peaking",
  Notch: "notch",
  Allpass: "allpass",
});
export type EqFilterType = (typeof EqFilterType)[keyof typeof EqFilterType];

/** The fields of a definition, each optional. */
export type OptionsOf<T> = Partial<Omit<T, keyof Definition>>;

/** One biquad filter. */
export class EqEffect extends Definition {
  static readonly type = "EqEffect";
  declare readonly type: "EqEffect";
  /** Default `EqFilterType.Peaking`. */
  declare readonly filterType: EqFilterType;
  /** Hertz. Default 1000. */
  declare readonly frequency: number;
  /** The usual linear Q; shelves have none. Default 0.707, which gives no resonant bump. */
  declare readonly q: number;
  /** For the peaking and shelf types. */
  declare readonly gainDb: number;

  static from(options: OptionsOf<EqEffect> = {}): EqEffect {
    // WebAudio calls it `type`, which here names the class.
    if (((options as { type?: string } | null)?.type ?? EqEffect.type) !== EqEffect.type) {
      throw failure(
        "invalid-definition",
        "EqEffect: the kind of filter goes in filterType, not type",
      );
    }
    return define(EqEffect, options);
  }
}

/** Turns down what is over a threshold, and leaves the rest at its level. It delays by 6 ms. */
export class CompressorEffect extends Definition {
  static readonly type = "CompressorEffect";
  declare readonly type: "CompressorEffect";
  /** Decibels. Default -24. */
  declare readonly threshold: number;
  /** Decibels above the threshold over which the ratio is eased in. Default 6. */
  declare readonly knee: number;
  /** Default 4. */
  declare readonly ratio: number;
  /** Seconds. Default 0.003. */
  declare readonly attack: number;
  /** Seconds. Default 0.25. */
  declare readonly release: number;
  declare readonly makeupDb: number;

  static from(options: OptionsOf<CompressorEffect> = {}): CompressorEffect {
    return define(CompressorEffect, options);
  }
}

/** A stereo reverb whose impulse response is generated, so there is no file to load. */
export class ReverbEffect extends Definition {
  static readonly type = "ReverbEffect";
  declare readonly type: "ReverbEffect";
  /** The time that the tail takes to fall by 60 dB. Default 1.5. */
  declare readonly decaySeconds: number;
  /** Seconds before the tail begins. */
  declare readonly preDelay: number;
  /** How much the tail darkens as it dies, from 0 to 1. Default 0.5. */
  declare readonly damping: number;
  /** The share of reverb in the output. Default 1, which suits a bus that is fed by sends. */
  declare readonly mix: number;
  declare readonly seed: number;

  static from(options: OptionsOf<ReverbEffect> = {}): ReverbEffect {
    return define(ReverbEffect, options);
  }
}

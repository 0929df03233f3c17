import { failure } from "../errors.js";
import { CompressorEffectFields, EqEffectFields, ReverbEffectFields } from "../generated/effect.js";
import { define, type OptionsOf } from "./definition.js";

export { type BusEffect, EqFilterType } from "../generated/effect.js";

/** One biquad filter. */
export class EqEffect extends EqEffectFields {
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
export class CompressorEffect extends CompressorEffectFields {
  static from(options: OptionsOf<CompressorEffect> = {}): CompressorEffect {
    return define(CompressorEffect, options);
  }
}

/** A stereo reverb whose impulse response is generated, so there is no file to load. */
export class ReverbEffect extends ReverbEffectFields {
  static from(options: OptionsOf<ReverbEffect> = {}): ReverbEffect {
    return define(ReverbEffect, options);
  }
}

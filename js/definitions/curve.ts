import { AnimationCurveFields, type Keyframe } from "../generated/curve.js";
import { evaluateCurve } from "../wasm/runtime.js";
import { define } from "./definition.js";

export type { Keyframe };

/** A function given by keys. It holds its first and last value outside them. */
export class AnimationCurve extends AnimationCurveFields {
  /** `keys` are in rising order of `time`. Two at one time make a step. */
  static from(keys: readonly Keyframe[]): AnimationCurve {
    return define(AnimationCurve, { keys });
  }

  static linear(
    startTime: number,
    startValue: number,
    endTime: number,
    endValue: number,
  ): AnimationCurve {
    return AnimationCurve.from([
      { time: startTime, value: startValue },
      { time: endTime, value: endValue },
    ]);
  }

  evaluate(time: number): number {
    return evaluateCurve(this, time);
  }
}

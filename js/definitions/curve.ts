import { evaluateCurve } from "../wasm/runtime.js";
import { Definition, define } from "./definition.js";

export interface Keyframe {
  /** The curve's input: a parameter's value, or a distance. */
  readonly time: number;
  readonly value: number;
  /** The slope on arrival. Without one, the curve arrives straight from the key before. */
  readonly inTangent?: number;
  /** The slope on leaving. Without one, the curve heads straight for the next key. */
  readonly outTangent?: number;
}

/** A function given by keys. It holds its first and last value outside them. */
export class AnimationCurve extends Definition {
  static readonly type = "AnimationCurve";
  declare readonly type: "AnimationCurve";
  declare readonly keys: readonly Keyframe[];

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

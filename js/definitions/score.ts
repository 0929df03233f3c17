import { ScoreFields, type ScoreInput, type TransitionInput } from "../generated/score.js";
import { define } from "./definition.js";

export type { SectionInput as Section, TransitionInput as Transition } from "../generated/score.js";

export interface ScoreOptions extends Omit<ScoreInput, "id"> {}

/** A kind of point in a section, or a number of beats from its first. */
export type GridPoint = NonNullable<TransitionInput["on"]>;

/** Music that changes on the beat, for `audio.playScore`. */
export class Score extends ScoreFields {
  static from(id: string, options: ScoreOptions): Score {
    return define(Score, { ...options, id });
  }
}

import { DuckingRuleFields, type DuckingRuleInput } from "../generated/ducking.js";
import { define } from "./definition.js";

export interface DuckingOptions extends DuckingRuleInput {}

/** Lowers one bus while anything sounds on another, or below it. */
export class DuckingRule extends DuckingRuleFields {
  static from(options: DuckingOptions): DuckingRule {
    return define(DuckingRule, options);
  }
}

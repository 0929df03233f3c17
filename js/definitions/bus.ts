import { BusDefinitionFields, type BusDefinitionInput } from "../generated/bus.js";
import { define } from "./definition.js";

export type { BusSendInput as BusSend } from "../generated/bus.js";

/** The buses that an engine starts with. The other three feed `master`. */
export const DefaultBus = Object.freeze({
  Master: "master",
  Effects: "effects",
  Music: "music",
  Ambient: "ambient",
});
export type DefaultBus = (typeof DefaultBus)[keyof typeof DefaultBus];

export interface BusOptions extends Omit<BusDefinitionInput, "id"> {}

/** A chain of effects, then a fader, feeding its parent. */
export class BusDefinition extends BusDefinitionFields {
  static from(id: string, options?: BusOptions): BusDefinition {
    return define(BusDefinition, { ...options, id });
  }
}

import type { AnyDefinition } from "../generated/any.js";
import * as classes from "./classes.js";
import { make, register } from "./definition.js";
import { readJSON } from "./json-text.js";

export type { AnyDefinition };

register(Object.values(classes).filter((each) => "fromJSON" in each));

/** Restores any definition from what its `toJSON()` gave, or from that as text or bytes. */
export function fromJSON(json: object | string): AnyDefinition {
  return make(readJSON(json, "definition")) as AnyDefinition;
}

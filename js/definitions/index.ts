export * from "./bank.js";
export * from "./clips.js";
export * from "./curve.js";
export type { Definition, DefinitionJSON } from "./definition.js";
export * from "./effects.js";
export * from "./event.js";
export * from "./json.js";
export * from "./mixer.js";
export * from "./resolve.js";

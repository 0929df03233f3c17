export * from "./classes.js";
export type { Definition, DefinitionJSON, OptionsOf } from "./definition.js";
export * from "./json.js";
export * from "./resolve.js";

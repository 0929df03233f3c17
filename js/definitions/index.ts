export * from "./classes.js";
export type { Definition, DefinitionJSON, OptionsOf } from "./definition.js";
export type * from "./ids.js";
export * from "./json.js";
export { type PoolEventOptions, poolEvent } from "./pool.js";
export * from "./resolve.js";

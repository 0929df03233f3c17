export * from "./contact/index.js";
export * from "./definitions/index.js";
export * from "./engine/index.js";
export type { HeelstrikeError } from "./errors.js";

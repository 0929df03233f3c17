export * from "./contact/index.js";
export * from "./definitions/index.js";
export type { HeelstrikeError } from "./errors.js";

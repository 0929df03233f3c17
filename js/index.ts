export * from "./contact/index.js";
export type { HeelstrikeError } from "./errors.js";

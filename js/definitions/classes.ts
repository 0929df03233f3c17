// `json.ts` restores every class of definition that is exported here.
export * from "./bank.js";
export * from "./bus.js";
export * from "./clip.js";
export * from "./curve.js";
export * from "./ducking.js";
export * from "./effect.js";
export * from "./emitter.js";
export * from "./event.js";
export * from "./sample.js";
export * from "./score.js";
export * from "./snapshot.js";

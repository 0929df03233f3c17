export * from "./three/attach.js";
export * from "./three/contacts.js";
export * from "./three/footsteps.js";
export * from "./three/occlusion.js";

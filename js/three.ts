export * from "./three/attach.js";
export * from "./three/contacts.js";

export * from "./three/contacts.js";

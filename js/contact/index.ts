export type { ContactEvent, ContactOptions } from "./core.js";
export { crossings } from "./crossings.js";
export type { ClipMarkup, Contact, Markup } from "./markup.js";
export { ContactTracker, type Playhead } from "./tracker.js";

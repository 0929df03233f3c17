export type { ClipMarkup, Contact, Markup } from "../generated/markup.js";

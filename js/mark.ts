import type { Object3D } from "three";
import type { Markup } from "./contact/markup.js";
import { analyze } from "./mark/analyze.js";
import { importedThree } from "./mark/three-kit.js";
import type { Clips, ContactAnalysis, MarkSettings } from "./mark/types.js";

export type { ClipMarkup, Contact, Markup } from "./contact/markup.js";
export { compareMarkup } from "./mark/compare.js";
export { loadRig } from "./mark/files.js";
export { type FormatOptions, formatMarkup } from "./mark/format.js";
export { drawContactProofs } from "./mark/proof.js";
export type * from "./mark/types.js";

/**
 * Finds the phases at which each foot lands in each clip. The rig is left as it was.
 *
 * ```ts
 * const markup = await measureContacts(gltf.scene, gltf.animations);
 * ```
 */
export async function measureContacts(
  root: Object3D,
  clips: Clips,
  settings: MarkSettings = {},
): Promise<Markup> {
  return (await analyzeContacts(root, clips, settings)).markup;
}

/** As `measureContacts`, with the evidence: the feet, their curves, and any warnings. */
export function analyzeContacts(
  root: Object3D,
  clips: Clips,
  settings: MarkSettings = {},
): Promise<ContactAnalysis> {
  return analyze(importedThree(), root, clips, settings);
}

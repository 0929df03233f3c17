import { drawContacts, startTools } from "../wasm/tools.js";
import type { ClipAnalysis } from "./types.js";

/**
 * A PNG for each clip: the height and speed of each foot, with the contacts drawn on. The keys
 * are file names, made from the clips' names and safe in any folder or zip.
 */
export function drawContactProofs(clips: readonly ClipAnalysis[]): Map<string, Uint8Array> {
  startTools();
  const pictures = new Map<string, Uint8Array>();
  const taken = new Set<string>();
  for (const clip of clips) {
    const letters = [...clip.name.replace(/[^\p{L}\p{N}_-]+/gu, "_")].slice(0, 50);
    // Windows keeps a few names for devices.
    const stem = letters.join("").replace(/^(con|prn|aux|nul|com\d|lpt\d|)$/i, "$1_");
    let file = `${stem}.png`;
    for (let copy = 2; taken.has(file.toLowerCase()); copy++) file = `${stem}-${copy}.png`;
    taken.add(file.toLowerCase());
    pictures.set(file, drawContacts(clip));
  }
  return pictures;
}

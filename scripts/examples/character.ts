// The example character: a skinned humanoid, in metres, that walks on the spot facing +z.
import type { AnimationClip, Object3D } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { buildBody } from "./character/body.js";
import { animate, GAITS } from "./character/gaits.js";

export { GAITS, type Gait, type GaitName } from "./character/gaits.js";

export interface Character {
  root: Object3D;
  /** `Idle`, `Sneak`, `Walk` and `Sprint`. */
  clips: AnimationClip[];
}

export function buildCharacter(): Character {
  const clips = Object.entries(GAITS).map(([name, gait]) => animate(name, gait));
  return { root: buildBody(), clips };
}

/** The bytes of a .glb file. */
export async function characterGlb({ root, clips } = buildCharacter()): Promise<Uint8Array> {
  // The exporter reads its own output back through FileReader, which Node lacks.
  globalThis.FileReader ??= BlobReader as unknown as typeof FileReader;
  const glb = await new GLTFExporter().parseAsync(root, { binary: true, animations: clips });
  return new Uint8Array(glb as ArrayBuffer);
}

class BlobReader {
  result?: ArrayBuffer;
  onloadend?: () => void;

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend?.();
  }
}

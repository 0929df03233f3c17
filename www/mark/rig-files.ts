import { loadRig, type Rig } from "heelstrike/mark";
import { isRig } from "../shared/drops.js";

/** Loads rigs whose files may come in turn: a .gltf and then its .bin, or a body and then its clips. */
export class RigFiles {
  #unreadable: File[] = [];
  #unanimated: File[] = [];

  async load(given: File[]): Promise<Rig> {
    // The new files come first, so that one with a mesh of its own is the character.
    const files = [...given, ...(given.some(isRig) ? this.#unanimated : this.#unreadable)];
    const rig = await loadRig(files, { textures: true }).catch((error) => {
      this.#unreadable = error.code === "missing-file" ? files : [];
      throw error;
    });
    this.#unreadable = [];
    this.#unanimated = rig.clips.length === 0 ? files : [];
    if (rig.clips.length === 0) {
      throw new Error(`${rig.name} has no animation: drop its clip files next`);
    }
    return rig;
  }
}

import { loadRig, type Rig } from "heelstrike/mark";
import { PropertyBinding } from "three";
import { isRig } from "../shared/drops.js";

/** The share of a clip's tracks that must find their bones, for the clip to be a character's own. */
const LEAST_FIT = 0.8;

export interface LoadedRig {
  rig: Rig;
  /** All that it was made from, whichever drop they came in. */
  files: File[];
}

/** Loads rigs whose files may come in turn: a .gltf and then its .bin, or a body and then its clips. */
export class RigFiles {
  #unreadable: File[] = [];
  #unanimated: File[] = [];
  #latest: LoadedRig | undefined;

  async load(given: File[]): Promise<LoadedRig> {
    // The new files come first, so that one with a mesh of its own is the character.
    let files = [...given, ...(given.some(isRig) ? this.#unanimated : this.#unreadable)];
    let rig = await this.#read(files);
    if (this.#latest && areClipsFor(rig, this.#latest.rig)) {
      const isReplaced = (old: File) => files.some(({ name }) => name === old.name);
      files = [...this.#latest.files.filter((old) => !isReplaced(old)), ...files];
      rig = await this.#read(files);
    }
    this.#unanimated = rig.clips.length === 0 ? files : [];
    if (rig.clips.length === 0) {
      throw new Error(`${rig.name} has no animation: drop its clip files next`);
    }
    this.#latest = { rig, files };
    return this.#latest;
  }

  /** A fresh copy of a rig that has loaded before. */
  async reload(files: File[]): Promise<LoadedRig> {
    return { rig: await this.#read(files), files };
  }

  /** Keeps the next clip file from joining the rig on show. */
  forget(): void {
    this.#latest = undefined;
  }

  async #read(files: File[]): Promise<Rig> {
    const rig = await loadRig(files, { textures: true }).catch((error) => {
      this.#unreadable = error.code === "missing-file" ? files : [];
      throw error;
    });
    this.#unreadable = [];
    return rig;
  }
}

/** Another format may use the same bone names in other units, so it is shown on its own. */
function areClipsFor(bare: Rig, character: Rig): boolean {
  const hasMesh = ({ root }: Rig) => root.getObjectByProperty("isMesh", true) !== undefined;
  const format = ({ name }: Rig) => name.toLowerCase().split(".").at(-1)?.replace("gltf", "glb");
  if (hasMesh(bare) || !hasMesh(character)) return false;
  // These are retargeted to it.
  if (format(character) === "vrm" && ["vrma", "fbx"].includes(format(bare) ?? "")) return true;
  if (format(bare) !== format(character)) return false;
  const tracks = bare.clips.flatMap((clip) => clip.tracks);
  const fitting = tracks.filter(({ name }) =>
    character.root.getObjectByName(PropertyBinding.parseTrackName(name).nodeName),
  );
  return fitting.length / tracks.length >= LEAST_FIT;
}

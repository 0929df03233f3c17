// Which files make one character.
import { loadRig } from "heelstrike/mark";
import { PropertyBinding } from "three";
import { folderOf } from "../shared/names.js";

/** The share of a clip's tracks that must find their bones, for the clip to be a character's own. */
const LEAST_FIT = 0.8;

export interface Summary {
  format: string;
  hasMesh: boolean;
  nodes: Set<string>;
  /** The node that each track of each clip moves. */
  moved: string[];
}

export interface RigFile {
  path: string;
  /** None if it cannot be read. */
  summary?: Summary;
  hasMarkup?: boolean;
}

/** A buffer or a texture. */
export function isSupport(path: string): boolean {
  return /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp)$/i.test(path) && !/(^|[/.])proof\//.test(path);
}

/** Those beside a rig, and then those one folder down. */
export function supportsOf<Item>(rig: string, items: Item[], pathOf: (item: Item) => string) {
  const folder = folderOf(rig);
  const inside = items.filter((item) => pathOf(item).startsWith(folder));
  const depthOf = (item: Item) => pathOf(item).slice(folder.length).split("/").length;
  return [1, 2].flatMap((depth) => inside.filter((item) => depthOf(item) === depth));
}

export async function summarise(file: File, supports: File[]): Promise<Summary> {
  const { root, clips } = await loadRig([file, ...supports]);
  const nodes = new Set<string>();
  root.traverse(({ name }) => nodes.add(name));
  const tracks = clips.flatMap((clip) => clip.tracks);
  return {
    format: file.name.toLowerCase().replace(/.*\./, "").replace("gltf", "glb"),
    hasMesh: root.getObjectByProperty("isMesh", true) !== undefined,
    nodes,
    moved: tracks.map(({ name }) => {
      const { nodeName, objectName, objectIndex } = PropertyBinding.parseTrackName(name);
      return objectName === "bones" ? objectIndex : nodeName;
    }),
  };
}

/** Whether a file with no mesh has clips that play on a character. */
export function areClipsFor(clips?: Summary, character?: Summary): boolean {
  if (!clips || !character || clips.hasMesh) return false;
  const isRetargeted = clips.format === "vrma" || clips.moved.some((it) => /^mixamorig/.test(it));
  return (character.format === "vrm" && isRetargeted) || fitsOn(clips.moved, character);
}

export function fitsOn(names: string[], { nodes }: Summary): boolean {
  return names.filter((name) => nodes.has(name)).length / names.length >= LEAST_FIT;
}

/**
 * Sorts files that lie together into characters, each with its own file first. A file with a mesh
 * or with markup is a character. Any other joins each character that it fits, or else is one too.
 */
export function groupRigs<File extends RigFile>(files: File[]): [File, ...File[]][] {
  const leads = ({ summary, hasMarkup }: File) => !summary || summary.hasMesh || hasMarkup;
  const isStill = ({ summary }: File) => Number(summary?.moved.length === 0);
  const groups = files.filter(leads).map((file): [File, ...File[]] => [file]);
  const others = files.filter((file) => !leads(file)).sort((a, b) => isStill(b) - isStill(a));
  for (const file of others) {
    const fitting = groups.filter(([main]) => areClipsFor(file.summary, main.summary));
    for (const group of fitting) group.push(file);
    if (fitting.length === 0) groups.push([file]);
  }
  return groups;
}

import { failure, refuseUnknownKeys } from "../errors.js";
import { isRigFile, load } from "./load.js";
import { importedThree } from "./three-kit.js";
import type { LoadRigOptions, Rig, RigFile } from "./types.js";

/**
 * Loads a rig with your own three.js loaders, in a browser or in Node, from .glb, .gltf (Draco
 * and meshopt too), .vrm, .vrma, .fbx or .bvh. Pass the character together with any clip files and
 * any files that they refer to, such as a .bin, in any order. No address in a file is ever fetched.
 *
 * ```ts
 * const { root, clips, name } = await loadRig(event.dataTransfer.files);
 * ```
 */
export async function loadRig(
  files: RigFile | Iterable<RigFile>,
  options: LoadRigOptions = {},
): Promise<Rig> {
  refuseUnknownKeys(options, ["textures", "dracoPath"], "loadRig");
  if (options.textures && typeof document === "undefined") {
    throw failure("invalid-option", "loadRig: textures need a page to be decoded in");
  }
  // Copied at once, because a drop's list of files empties when its event is over.
  const list =
    Symbol.iterator in Object(files) ? [...(files as Iterable<RigFile>)] : [files as RigFile];
  const read: { name: string; bytes: Uint8Array<ArrayBuffer> }[] = [];
  for (const file of list) {
    if (typeof file?.name !== "string" || !("bytes" in file || "arrayBuffer" in file)) {
      throw failure("invalid-option", "loadRig: each file must be a File, or { name, bytes }");
    }
    const bytes = "arrayBuffer" in file ? await file.arrayBuffer() : file.bytes;
    read.push({ name: baseName(file.name), bytes: new Uint8Array(bytes as ArrayBuffer) });
  }

  const find = (path: string) => {
    const names = [baseName(path), baseName(unescaped(path))].map((name) => name.toLowerCase());
    return read.find(({ name }) => names.includes(name.toLowerCase()))?.bytes;
  };
  const textureUrl = (path: string) =>
    /^(blob|data):/.test(path) ? path : URL.createObjectURL(new Blob([find(path) ?? ""]));
  const rigs = read.filter(({ name }) => isRigFile(name));
  const sources = (rigs.length > 0 ? rigs : read).map((file) => ({
    ...file,
    sibling: async (path: string) => find(path),
    textureUrl: options.textures ? textureUrl : undefined,
  }));
  return load(importedThree(options.dracoPath), sources);
}

function baseName(path: string): string {
  return path.replace(/^.*[\\/]/s, "");
}

/**
 * glTF percent-encodes its paths, and some exporters forget to.
 * @internal
 */
export function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

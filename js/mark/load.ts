import type { AnimationClip, Mesh, Object3D } from "three";
import { failure, type HeelstrikeError, messageOf } from "../errors.js";
import { parseGltf } from "./parse-gltf.js";
import { parseBvh, parseFbx } from "./parse-mocap.js";
import type { Parsed, Source } from "./source.js";
import type { ThreeKit } from "./three-kit.js";
import type { Rig } from "./types.js";

const PARSERS = new Map([
  ["glb", parseGltf],
  ["gltf", parseGltf],
  ["vrm", parseGltf],
  ["fbx", parseFbx],
  ["bvh", parseBvh],
]);

/** What exporters call a clip when nobody has named it. */
const NAMELESS =
  /^$|mixamo\.com|^(armature\|)*(take|unreal take|default take|anim(ation)?|(armature)?action|clip|scene|motion|layer)[ _.]?\d*$/i;

/** @internal */
export function isRigFile(name: string): boolean {
  return PARSERS.has(extension(name));
}

/**
 * The character is the first source with a mesh, or else the first; the clips come from all.
 * @internal
 */
export async function load(kit: ThreeKit, sources: Source[]): Promise<Rig> {
  await kit.core();
  const files: (Parsed & { name: string })[] = [];
  for (const source of sources) files.push({ name: source.name, ...(await parse(kit, source)) });
  const character = files.find(({ root }) => hasMesh(root)) ?? files[0];
  if (!character) throw failure("unsupported-format", "there is no .glb, .gltf, .fbx or .bvh file");

  const clips = new Map<string, AnimationClip>();
  for (const file of files) {
    const stem = file.name.replace(/\.[^.]*$/, "");
    for (const clip of file.clips) {
      const saysNothing = NAMELESS.test(clip.name) || clips.has(clip.name);
      const base = (file.clips.length === 1 && saysNothing ? stem : clip.name) || stem;
      clip.name = base;
      for (let copy = 2; clips.has(clip.name); copy++) clip.name = `${base} ${copy}`;
      clips.set(clip.name, clip);
    }
  }
  return { name: character.name, root: character.root, clips: [...clips.values()] };
}

async function parse(kit: ThreeKit, source: Source): Promise<Parsed> {
  const format = extension(source.name);
  const parser = PARSERS.get(format);
  if (!parser) {
    throw failure(
      "unsupported-format",
      `${source.name} is not a rig: it must be .glb, .gltf, .fbx or .bvh`,
    );
  }
  try {
    return await parser(kit, source);
  } catch (cause) {
    if ((cause as HeelstrikeError)?.name === "HeelstrikeError") throw cause;
    const reason = messageOf(cause)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .slice(0, 200);
    throw failure(
      "invalid-rig",
      `${source.name} is not a readable .${format} file: ${reason}`,
      cause,
    );
  }
}

function extension(name: string): string {
  return /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

function hasMesh(root: Object3D): boolean {
  return (root as Mesh).isMesh || root.children.some(hasMesh);
}

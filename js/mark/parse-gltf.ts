import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { failure } from "../errors.js";
import type { Humanoid, Parsed, Source } from "./source.js";
import type { ThreeKit } from "./three-kit.js";

/** @internal */
export async function parseGltf(kit: ThreeKit, source: Source): Promise<Parsed> {
  refuseTruncatedGlb(source.bytes);
  const parts = [kit.core(), kit.gltf(), kit.meshopt(), kit.draco()] as const;
  const [three, { GLTFLoader }, { MeshoptDecoder }, draco] = await Promise.all(parts);
  const loader = new GLTFLoader(new three.LoadingManager().setURLModifier(source.textureUrl))
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(draco)
    .register((parser) => offline(parser, source));
  try {
    const buffer = new Uint8Array(source.bytes).buffer;
    const { scene, animations, parser } = await loader.parseAsync(buffer, "");
    if (!scene) throw new Error("it has no scene");
    return { root: scene, clips: animations, humanoid: await humanoidOf(parser) };
  } finally {
    draco.dispose();
  }
}

async function humanoidOf(parser: GLTFParser): Promise<Humanoid | undefined> {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = parser.json.extensions ?? {};
  const current = VRMC_vrm ?? VRMC_vrm_animation;
  const listed: Record<string, { bone?: string; node?: number }> | undefined = (current ?? VRM)
    ?.humanoid?.humanBones;
  if (!listed) return undefined;
  // VRM 0 has a list in place of a map, and faces the other way.
  const humanoid: Humanoid = { bones: new Map(), facing: current ? 1 : -1 };
  for (const [key, { bone = key, node = -1 }] of Object.entries(listed)) {
    if (parser.json.nodes[node]) humanoid.bones.set(bone, await parser.getDependency("node", node));
  }
  return humanoid;
}

/** The loader would only report an array of the wrong length. */
function refuseTruncatedGlb(bytes: Uint8Array): void {
  if (bytes.length < 12 || new TextDecoder().decode(bytes.subarray(0, 4)) !== "glTF") return;
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
  if (bytes.length < length) {
    throw new Error(`it is cut short, at ${bytes.length} of ${length} bytes`);
  }
}

/** Takes buffers from the files that were given, never from the network, and skips textures. */
function offline(parser: GLTFParser, source: Source): GLTFLoaderPlugin {
  const embedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const uri: string | undefined = parser.json.buffers[index].uri;
    if (uri === undefined) return embedded(index);
    if (uri.startsWith("data:")) return (await fetch(uri)).arrayBuffer();
    const bytes = await source.sibling(uri);
    if (bytes) return new Uint8Array(bytes).buffer;
    throw failure("missing-file", `${source.name} needs the file ${uri} beside it`);
  };
  // Textures in KTX2 need a renderer to be decoded.
  if (!source.textureUrl || parser.json.extensionsRequired?.includes("KHR_texture_basisu")) {
    parser.assignTexture = async () => null;
  }
  return { name: "heelstrike_offline" };
}

import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { failure } from "../errors.js";
import type { Parsed, Source } from "./source.js";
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
    const { scene, animations } = await loader.parseAsync(new Uint8Array(source.bytes).buffer, "");
    if (!scene) throw new Error("it has no scene");
    return { root: scene, clips: animations };
  } finally {
    draco.dispose();
  }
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

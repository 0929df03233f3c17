import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { failure } from "../errors.js";
import type { Parsed, Source } from "./load.js";
import type { ThreeKit } from "./three-kit.js";

/** @internal */
export async function parseGltf(kit: ThreeKit, source: Source): Promise<Parsed> {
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

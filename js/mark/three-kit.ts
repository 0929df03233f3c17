import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { failure } from "../errors.js";
import { nodeDracoLoader } from "./draco.js";

/**
 * The parts of three.js that marking uses, each loaded when it is first needed. The command line
 * supplies those of the game's own project.
 * @internal
 */
export interface ThreeKit {
  core(): Promise<typeof import("three")>;
  gltf(): Promise<typeof import("three/addons/loaders/GLTFLoader.js")>;
  fbx(): Promise<typeof import("three/addons/loaders/FBXLoader.js")>;
  bvh(): Promise<typeof import("three/addons/loaders/BVHLoader.js")>;
  meshopt(): Promise<typeof import("three/addons/libs/meshopt_decoder.module.js")>;
  draco(): Promise<DRACOLoader>;
}

/** @internal */
export function missingThree(cause?: unknown): Error {
  const problem = "marking uses your game's own three.js, and this project has none";
  return failure("three-missing", `${problem}: run "npm install three"`, cause);
}

/**
 * The three.js that the importing program resolves.
 * @internal
 */
export function importedThree(dracoPath?: string): ThreeKit {
  const core = () => import("three").catch((cause) => Promise.reject(missingThree(cause)));
  return {
    core,
    gltf: () => import("three/addons/loaders/GLTFLoader.js"),
    fbx: () => import("three/addons/loaders/FBXLoader.js"),
    bvh: () => import("three/addons/loaders/BVHLoader.js"),
    meshopt: () => import("three/addons/libs/meshopt_decoder.module.js"),
    async draco() {
      if (globalThis.process?.versions?.node && !dracoPath) return nodeDracoLoader(await core());
      const { DRACOLoader } = await import("three/addons/loaders/DRACOLoader.js");
      const loader = new DRACOLoader();
      // Its decoder is then fetched only for a file that needs it.
      return dracoPath ? loader.setDecoderPath(dracoPath) : loader;
    },
  };
}

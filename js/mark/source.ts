import type { AnimationClip, Object3D } from "three";

/** @internal */
export interface Source {
  name: string;
  bytes: Uint8Array;
  /** A file that this one refers to, by its relative path. */
  sibling(path: string): Promise<Uint8Array | undefined>;
  /** Where a browser finds a texture. Without it, textures are left out. */
  textureUrl?: (path: string) => string;
}

/** @internal */
export interface Parsed {
  root: Object3D;
  clips: AnimationClip[];
  /** As a VRM or a VRM animation declares it. */
  humanoid?: Humanoid;
}

/** @internal */
export interface Humanoid {
  /** By role, such as `leftFoot`. */
  bones: Map<string, Object3D>;
  /** Along z. */
  facing: 1 | -1;
}

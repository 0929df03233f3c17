import { type Intersection, type Mesh, type Object3D, Raycaster, type SkinnedMesh } from "three";
import { failure } from "../errors.js";
import { worldMatrix } from "./world-matrix.js";

/** Shared, so that a crowd on one ground does not each update all of it. */
const placed = new WeakSet<Object3D>();

/**
 * Casts rays at the meshes in some objects, through each mesh's own `raycast`, which is what
 * three-mesh-bvh speeds up.
 * @internal
 */
export class Rays {
  // Only three-mesh-bvh reads `firstHitOnly`.
  readonly caster = Object.assign(new Raycaster(), { firstHitOnly: true });
  readonly #roots: readonly Object3D[];

  /** An array is kept, so the game may go on changing it. */
  constructor(objects: Object3D | readonly Object3D[], subject: string) {
    this.#roots = Array.isArray(objects) ? objects : [objects as Object3D];
    if (!this.#roots.every((root) => root?.isObject3D)) {
      throw failure(
        "invalid-option",
        `${subject} must be a three.js Object3D, or an array of them`,
      );
    }
    this.caster.layers.enableAll();
  }

  /**
   * Gives `onHit` the nearest hit on each mesh, until it returns false. It leaves out the meshes of
   * `bodies`: those at and below each, and those that its bones move.
   */
  cast(bodies: readonly (Object3D | undefined)[], onHit: (hit: Intersection) => boolean): void {
    const holders = new Set<Object3D>();
    for (const body of bodies) for (let at = body; at; at = at.parent ?? undefined) holders.add(at);
    const visit = (object: Object3D): boolean => {
      if (bodies.includes(object)) return true;
      const { isMesh, skeleton } = object as Mesh & Partial<SkinnedMesh>;
      if (isMesh && !skeleton?.bones.some((bone) => holders.has(bone))) {
        const [hit] = this.caster.intersectObject(object, false);
        if (hit && !onHit(hit)) return false;
      }
      return object.children.every(visit);
    };
    this.#roots.every((root) => {
      for (let at = root.parent; at; at = at.parent) if (bodies.includes(at)) return true;
      this.#place(root);
      return visit(root);
    });
  }

  /** What has not been rendered since it was added or moved is not yet where the game put it. */
  #place(root: Object3D): void {
    const { elements } = root.matrixWorld;
    const hasMoved = worldMatrix(root).some((value, index) => value !== elements[index]);
    if (placed.has(root) && !hasMoved) return;
    placed.add(root);
    root.matrixWorld.fromArray(worldMatrix(root));
    for (const child of root.children) child.updateMatrixWorld(true);
  }
}

/**
 * The nearest value of `userData[key]`, at an object or above it.
 * @internal
 */
export function inherited(object: Object3D | null, key: string): unknown {
  return object ? (object.userData[key] ?? inherited(object.parent, key)) : undefined;
}

import { type Intersection, type Object3D, Vector3 } from "three";
import type { ParameterValue } from "../engine/glide.js";
import type { Instance } from "../engine/instance.js";
import { inherited, Rays } from "./rays.js";
import { worldMatrix } from "./world-matrix.js";

/** A ray starts this far above a foot, which may have sunk into a slope or a stair. */
const LIFT = 0.5;

type SurfaceOf = (hit: Intersection) => ParameterValue | null | undefined;

const bySurfaceTag: SurfaceOf = ({ object }) => inherited(object, "surface") as ParameterValue;

/**
 * What one character stands on.
 * @internal
 */
export class Ground {
  /** How far it has carried the character, as a lift or a train does. */
  readonly travel = new Vector3();
  readonly #rays: Rays;
  readonly #surfaceOf: SurfaceOf;
  #underfoot: Object3D | undefined;
  readonly #place = new Vector3();
  /** The sounds that may still be playing, and their places less `travel`. */
  #carried: { instance: Instance; place: Vector3 }[] = [];

  constructor(objects: Object3D | readonly Object3D[], surfaceOf = bySurfaceTag) {
    this.#rays = new Rays(objects, "attachFootsteps: ground");
    this.#surfaceOf = surfaceOf;
  }

  /** Returns the surface under a foot. */
  stepOn(foot: Vector3, character: Object3D): ParameterValue | undefined {
    const { caster } = this.#rays;
    caster.ray.origin.copy(foot).y += LIFT;
    caster.ray.direction.set(0, -1, 0);
    caster.far = Infinity;
    let nearest: Intersection | undefined;
    const surfaceAt = (hit: Intersection) => this.#surfaceOf(hit) ?? undefined;
    this.#rays.cast([character], (hit) => {
      if (hit.distance < caster.far && (hit.object.visible || surfaceAt(hit) !== undefined)) {
        [nearest, caster.far] = [hit, hit.distance];
      }
      return true;
    });
    this.#underfoot = nearest?.object;
    if (nearest) this.#place.fromArray(worldMatrix(nearest.object), 12);
    return nearest && surfaceAt(nearest);
  }

  leave(): undefined {
    this.#underfoot = undefined;
  }

  carry(instance: Instance, position: Vector3): void {
    if (!this.#underfoot) return;
    this.#carried = this.#carried.filter(({ instance }) => !instance.reason);
    this.#carried.push({ instance, place: position.clone().sub(this.travel) });
  }

  update(): void {
    if (!this.#underfoot) return;
    const [world, place] = [worldMatrix(this.#underfoot), this.#place];
    if (world[12] === place.x && world[13] === place.y && world[14] === place.z) return;
    const { x, y, z } = this.travel.sub(place).add(place.fromArray(world, 12));
    for (const { instance, place } of this.#carried) {
      instance.setPosition(place.x + x, place.y + y, place.z + z);
    }
  }
}

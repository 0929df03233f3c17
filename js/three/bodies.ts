import type { Object3D } from "three";

/**
 * What each attached emitter follows, and each engine's listener.
 * @internal
 */
export const bodies = new WeakMap<object, (Object3D | undefined)[]>();

import type { Camera, Light, Object3D } from "three";
import type { AudioEmitter, AudioEmitterOptions, AudioEventTrigger } from "../definitions/index.js";
import type { Emitter } from "../engine/emitter.js";
import type { Attachment, AudioEngine } from "../engine/engine.js";
import { LiveEmitter } from "../engine/live-emitter.js";
import { failure, refuseUnknownKeys } from "../errors.js";
import { bodies } from "./bodies.js";
import { worldMatrix } from "./world-matrix.js";

/**
 * An emitter that follows an object's world position, and faces the way that `lookAt` would point
 * it: along +z, or -z for a camera or a light. It costs nothing while it is silent.
 *
 * ```ts
 * attachEmitter(audio, torch, { event: crackle, autoplay: true });
 * ```
 */
export function attachEmitter(
  audio: AudioEngine,
  object: Object3D,
  options: AudioEmitterOptions | AudioEmitter = {},
  trigger?: AudioEventTrigger,
): Emitter {
  requireObject(object, "attachEmitter");
  const { isCamera, isLight } = object as Camera & Light;
  const ahead = isCamera || isLight ? -1 : 1;
  const body = [object];
  return new LiveEmitter(audio.core, options, trigger, {
    onCreate: (emitter) => bodies.set(emitter, body),
    follow(emitter) {
      const world = worldMatrix(object);
      emitter.setDirection(ahead * world[8], ahead * world[9], ahead * world[10]);
      emitter.setPosition(world[12], world[13], world[14]);
    },
  });
}

export interface ListenerOptions {
  /** For a third-person camera: sounds pan around the camera, and all else is measured from this. */
  distanceFrom?: Object3D;
}

/** Makes the listener follow an object, facing along its -z as a camera does. */
export function attachListener(
  audio: AudioEngine,
  object: Object3D,
  options: ListenerOptions = {},
): Attachment {
  requireObject(object, "attachListener");
  refuseUnknownKeys(options, ["distanceFrom"], "attachListener");
  const [{ core }, { distanceFrom }] = [audio, options];
  if (distanceFrom) requireObject(distanceFrom, "attachListener: distanceFrom");
  const forgetLast = () => {
    if (bodies.get(audio)?.[1]) core.raw?.setDistanceFrom(false, 0, 0, 0);
    bodies.delete(audio);
  };
  const follow = () => {
    const world = worldMatrix(object);
    core.raw?.moveListener(world[12], world[13], world[14]);
    core.raw?.turnListener(-world[8], -world[9], -world[10], world[4], world[5], world[6]);
    if (!distanceFrom) return;
    const from = worldMatrix(distanceFrom);
    core.raw?.setDistanceFrom(true, from[12], from[13], from[14]);
  };
  forgetLast();
  bodies.set(audio, [object, distanceFrom]);
  core.followListener = follow;
  return {
    dispose() {
      // A later attachment may have taken over, as on a hot reload.
      if (core.followListener !== follow) return;
      core.followListener = undefined;
      forgetLast();
    },
  };
}

function requireObject(object: Object3D, caller: string): void {
  if (!object?.isObject3D) throw failure("invalid-option", `${caller} needs a three.js Object3D`);
}

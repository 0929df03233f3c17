import type { Object3D } from "three";
import type { AudioEmitter, AudioEmitterOptions, AudioEventTrigger } from "../definitions/index.js";
import { type Emitter, LiveEmitter } from "../engine/emitter.js";
import type { Attachment, AudioEngine } from "../engine/engine.js";
import { failure } from "../errors.js";
import { worldMatrix } from "./world-matrix.js";

/**
 * An emitter that follows an object's world position. It costs nothing while it is silent.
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
  return new LiveEmitter(audio.core, options, trigger, (emitter) => {
    const world = worldMatrix(object);
    emitter.setPosition(world[12], world[13], world[14]);
  });
}

/** Makes the listener follow an object, facing along its -z as a camera does. */
export function attachListener(audio: AudioEngine, object: Object3D): Attachment {
  requireObject(object, "attachListener");
  const { core } = audio;
  const follow = () => {
    const world = worldMatrix(object);
    core.raw?.moveListener(world[12], world[13], world[14]);
    core.raw?.turnListener(-world[8], -world[9], -world[10], world[4], world[5], world[6]);
  };
  core.followListener = follow;
  return {
    dispose() {
      // A later attachment may have taken over, as on a hot reload.
      if (core.followListener === follow) core.followListener = undefined;
    },
  };
}

function requireObject(object: Object3D, caller: string): void {
  if (!object?.isObject3D) throw failure("invalid-option", `${caller} needs a three.js Object3D`);
}

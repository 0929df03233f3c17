import type { Core } from "../engine/core.js";
import type { AudioEngine } from "../engine/engine.js";
import type { ParameterValue } from "../engine/glide.js";
import type { Instance, InstanceState } from "../engine/instance.js";

const STATE_ORDER: InstanceState[] = ["playing", "waiting", "paused", "virtual"];

/** @internal */
export interface Voice {
  instance: Instance;
  state: InstanceState;
  /** Linear: what its gains, its distance and its buses leave of it. */
  level: number;
  /** Only for one in space. */
  distance?: number;
  x?: number;
  z?: number;
}

/** @internal */
export interface Parameter {
  name: string;
  value: ParameterValue;
  isRead: boolean;
}

/**
 * The real ones first, and then by level and by distance.
 * @internal
 */
export function readVoices({ instances, raw }: Core): Voice[] {
  const voices = [...instances].map((instance): Voice => {
    const [level = 0, distance, x, , z] = raw?.whereabouts(instance.id) ?? [];
    return { instance, state: instance.state, level, distance, x, z };
  });
  const rank = ({ state }: Voice) => STATE_ORDER.indexOf(state);
  return voices
    .filter(({ state }) => state !== "ended")
    .sort(
      (a, b) => rank(a) - rank(b) || b.level - a.level || (a.distance ?? 0) - (b.distance ?? 0),
    );
}

/**
 * It compiles no event to find what reads one, since that would change the game's look-ahead.
 * @internal
 */
export function readParameters(audio: AudioEngine): Parameter[] {
  const { catalog, compiler, parametersSet } = audio.core;
  const declared = [...catalog.banks.values()].flatMap(({ bank }) => Object.keys(bank.parameters));
  return [...new Set([...declared, ...parametersSet, ...compiler.parametersRead])]
    .filter((name) => !name.startsWith("$"))
    .sort()
    .map((name) => ({
      name,
      value: audio.getParameter<ParameterValue>(name),
      isRead: compiler.parametersRead.has(name),
    }));
}

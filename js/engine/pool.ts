import { readJSON } from "../definitions/definition.js";
import {
  EventDescription,
  type EventOptions,
  RandomContainerAudioClip,
  SampleAudioClip,
} from "../definitions/index.js";
import { readPool, startRuntime } from "../wasm/runtime.js";
import type { Network } from "./network.js";

export interface PoolOptions extends EventOptions {
  /** The event's id. Default: the manifest's URL. */
  id?: string;
  /** Cents, either way. Default 50, which is 3%. */
  pitchRandom?: number;
  /** Default: half of the pool, and from 1 to 3. */
  avoidRepeatingLast?: number;
}

interface Variant {
  file: string;
  gain: number;
  start: number;
  attack: number;
}

/** @internal */
export async function readPoolEvent(
  network: Network,
  url: string,
  options: PoolOptions,
): Promise<EventDescription> {
  const variants: Variant[] = await network.read(url, (bytes) => {
    startRuntime();
    return readPool(readJSON(bytes, "the manifest"), "the manifest");
  });
  // Left relative, so that saved histories mean the same on every host.
  const folder = url.replace(/[^/?#]*([?#].*)?$/, "");
  const samples = variants.map(({ file, ...settings }) =>
    SampleAudioClip.from(folder + file.split("/").map(encodeURIComponent).join("/"), settings),
  );
  // More than 1 where the pool allows, because a withdrawn step still counts as a pick.
  const usualAvoid = Math.min(Math.max(samples.length >> 1, 1), 3);
  const { id = url, pitchRandom = 50, avoidRepeatingLast = usualAvoid, ...eventOptions } = options;
  const rootClip = RandomContainerAudioClip.from(samples, { pitchRandom, avoidRepeatingLast });
  return EventDescription.from(id, rootClip, eventOptions);
}

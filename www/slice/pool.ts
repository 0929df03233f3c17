import {
  type AudioEngine,
  type EventDescription,
  type PoolEventOptions,
  poolEvent,
} from "heelstrike";
import type { Clip } from "heelstrike/slice";
import { cutOf } from "./cuts.js";
import type { Take } from "./take.js";

/** The clips that a game would play, or none while one is being measured. */
export function poolOf(take: Take): Clip[] | undefined {
  const clips = take.cuts.value && take.clips.value;
  return clips?.every(Boolean) ? (clips as Clip[]).filter((clip) => clip.inPool) : undefined;
}

/** Loads clips that are no files yet, as `loadPool` would. Unload the event when it is done with. */
export async function loadClips(
  audio: AudioEngine,
  take: Take,
  clips: Clip[],
  options?: PoolEventOptions,
): Promise<EventDescription> {
  const blobs = await take.recording.clipFiles(clips.map(cutOf), take.settings.peek());
  const urls = blobs.map((blob) => URL.createObjectURL(blob));
  const named = clips.map((clip, index) => ({ ...clip, file: `${index}`, inPool: true }));
  const event = poolEvent("clips", { clips: named }, (file) => urls[Number(file)] ?? "", options);
  try {
    await audio.preload(event);
    return event;
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}

import { type DecodedAudio, decode } from "heelstrike/slice";
import { floatWav } from "../audition/samples.js";

export interface PlacedClip {
  blob: Blob;
  start: number;
  /** Seconds that its encoder put before the sound. */
  padding?: number;
}

/** An hour, which is the longest take that can be sliced. */
const LONGEST_SECONDS = 3600;

/** A recording with each clip where it was cut from, and silence between. */
export async function joinClips(clips: PlacedClip[], duration: number, signal?: AbortSignal) {
  if (!(duration > 0 && duration <= LONGEST_SECONDS)) {
    throw new Error("it does not say how long its recording was");
  }
  let joined: DecodedAudio | undefined;
  for (const { blob, start, padding = 0 } of clips) {
    const clip = await decode(blob, { signal });
    const frameAt = (seconds: number) => Math.round(seconds * clip.sampleRate);
    joined ??= { ...clip, channels: clip.channels.map(() => new Float32Array(frameAt(duration))) };
    if (clip.sampleRate !== joined.sampleRate || clip.channels.length !== joined.channels.length) {
      throw new Error("its clips differ in sample rate or channels");
    }
    if (!(start >= 0 && start < duration)) throw new Error("a clip starts outside its recording");
    for (const [index, channel] of joined.channels.entries()) {
      const place = channel.subarray(frameAt(start));
      place.set(clip.channels[index]?.subarray(frameAt(padding)).subarray(0, place.length) ?? []);
    }
  }
  if (!joined) throw new Error("it has no clips");
  return floatWav(joined.channels, joined.sampleRate);
}

import { failure, messageOf } from "../errors.js";
import type { SlicePlan } from "../wasm/tools.js";
import type { Manifest } from "./types.js";

/** Both are variable bit rates at which a transient keeps its edge. */
const VORBIS_QUALITY = 6;
const MP3_QUALITY = 2;
const FRAMES_AT_A_TIME = 1 << 16;

interface Configuration {
  sampleRate: number;
  vbrQuality: number;
  oggSerialNo?: number;
  outputSampleRate?: 48000;
}

/**
 * A function that makes the file of the clip with a given index.
 * @internal
 */
export async function clipEncoder(
  plan: SlicePlan,
  { source, settings: { format } }: Manifest,
): Promise<(clip: number) => Uint8Array> {
  if (format === "wav") return (clip) => plan.wav(clip);

  const encode = await loadEncoder(format);
  const configuration = {
    sampleRate: source.sampleRate,
    // A fixed serial number makes the same take give the same bytes.
    ...(format === "ogg"
      ? { vbrQuality: VORBIS_QUALITY, oggSerialNo: 1 }
      : { vbrQuality: MP3_QUALITY, outputSampleRate: plan.outputRate() as 48000 }),
  };
  return (clip) => plan.finishEncoded(clip, encode(plan.samples(clip), configuration));
}

/**
 * A function that encodes one or two channels, as Vorbis or as MP3.
 * @internal
 */
export async function loadEncoder(format: "ogg" | "mp3") {
  // It holds LAME, which is under the LGPL, so it stays a package of its own.
  const library = await import("wasm-media-encoders").catch((cause) => {
    const problem = `${format} clips need the package wasm-media-encoders, which did not load`;
    throw failure("encoder-unavailable", `${problem}: ${messageOf(cause)}`, cause);
  });
  const encoder = await (format === "ogg" ? library.createOggEncoder : library.createMp3Encoder)();

  return (channels: Float32Array[], configuration: Configuration): Uint8Array => {
    const parts: Uint8Array[] = [];
    encoder.configure({ ...configuration, channels: channels.length as 1 | 2 });
    // What the encoder returns is a view of its memory, good until the next call.
    for (let at = 0; at < (channels[0]?.length ?? 0); at += FRAMES_AT_A_TIME) {
      const piece = channels.map((channel) => channel.subarray(at, at + FRAMES_AT_A_TIME));
      parts.push(encoder.encode(piece).slice());
    }
    parts.push(encoder.finalize().slice());
    return joined(parts);
  };
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

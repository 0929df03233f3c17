import { failure } from "../errors.js";
import { isHtml, SENT_HTML } from "./network.js";
import { shortUrl } from "./urls.js";

const NOT_AUDIO = "it is not audio, or not in a format that this browser plays";

/** Decodes at the context's rate. It takes the bytes away. */
export async function decode(
  context: BaseAudioContext,
  bytes: ArrayBuffer,
  url: string,
): Promise<AudioBuffer> {
  const problem = isHtml(bytes) ? SENT_HTML : NOT_AUDIO;
  try {
    return await context.decodeAudioData(bytes);
  } catch (cause) {
    throw failure("decode-failed", `Could not decode ${shortUrl(url)}: ${problem}`, cause);
  }
}

/** Decodes without resampling, given the file's own rate. It takes the bytes away. */
export function decodeAt(rate: number, bytes: ArrayBuffer): Promise<AudioBuffer> {
  return new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes);
}

export function sizeOf(buffer: AudioBuffer | undefined): number {
  return buffer ? buffer.length * buffer.numberOfChannels * 4 : 0;
}

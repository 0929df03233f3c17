import { failure } from "../errors.js";
import { isHtml, SENT_HTML } from "./network.js";
import { shortUrl } from "./urls.js";

const NOT_AUDIO = "it is not audio, or not in a format that this browser plays";

export async function decode(
  context: BaseAudioContext,
  bytes: ArrayBuffer,
  url: string,
): Promise<AudioBuffer> {
  // Asked first, because decoding takes the bytes away.
  const problem = isHtml(bytes) ? SENT_HTML : NOT_AUDIO;
  try {
    return await context.decodeAudioData(bytes);
  } catch (cause) {
    throw failure("decode-failed", `Could not decode ${shortUrl(url)}: ${problem}`, cause);
  }
}

// Whether a browser decodes a format, and how late, is found by decoding a tiny file of it. That
// tells more than `canPlayType`, which speaks for media elements, and it needs no list of browsers.
import { failure } from "../errors.js";
import { decode } from "./decode.js";
import { PROBES, PULSE_AT } from "./probes.js";
import { shortUrl } from "./urls.js";

/** A smaller error is the rounding of the pulse's place to a frame. */
const LEAST_DELAY = 0.0002;

const delays = new Map<string, Promise<number | undefined>>();

/** By how many seconds this browser decodes a built file late. It rejects if it can't at all. */
export async function delayOf(context: BaseAudioContext, url: string): Promise<number> {
  const format = /\.mp3($|[?#])/.test(url) ? "mp3" : "ogg";
  if (!delays.has(format)) delays.set(format, measure(context, PROBES[format]));
  const delay = await delays.get(format);
  if (delay !== undefined) return delay;
  throw failure("decode-failed", `This browser does not decode the format of ${shortUrl(url)}`);
}

/** Takes away what the decoder has put before a file, or puts back what it has dropped. */
export function onTime(buffer: AudioBuffer, delay: number): AudioBuffer {
  const { numberOfChannels, sampleRate } = buffer;
  const frames = Math.round(delay * sampleRate);
  if (frames === 0 || frames >= buffer.length) return buffer;
  const moved = new AudioBuffer({ numberOfChannels, sampleRate, length: buffer.length - frames });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel).subarray(Math.max(frames, 0));
    moved.copyToChannel(samples, channel, Math.max(-frames, 0));
  }
  return moved;
}

async function measure(context: BaseAudioContext, probe: string): Promise<number | undefined> {
  const bytes = Uint8Array.from(atob(probe), (letter) => letter.charCodeAt(0));
  const buffer = await decode(context, bytes.buffer, "").catch(() => {});
  if (!buffer) return undefined;
  const samples = buffer.getChannelData(0);
  const top = samples.indexOf(samples.reduce((most, sample) => Math.max(most, sample), 0));
  const delay = top / buffer.sampleRate - PULSE_AT;
  return Math.abs(delay) < LEAST_DELAY ? 0 : delay;
}

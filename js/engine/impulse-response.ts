import { messageOf } from "../errors.js";
import type { Assets } from "./assets.js";
import { shortUrl } from "./urls.js";

const LONGEST_SECONDS = 30;

/**
 * Gives a convolver a recorded response: at once if that is decoded, or else when it has loaded.
 * @internal
 */
export async function loadResponse(
  assets: Assets,
  node: ConvolverNode,
  url: string,
  preDelay: number,
): Promise<void> {
  const file = assets.sampleFile([url], false, false, []);
  // A file that fails is warned of by the request.
  if (file.request(true) === undefined) await file.load();
  const recorded = file.request(false);
  try {
    if (recorded) node.buffer = responseOf(recorded, preDelay);
  } catch (error) {
    assets.store.warnOnce(`${shortUrl(url)} is no use as a reverb: ${messageOf(error)}`);
  }
}

/** With unit energy, as a generated one has, so that no file's level matters. */
function responseOf(recorded: AudioBuffer, preDelay: number): AudioBuffer {
  const { sampleRate, duration } = recorded;
  if (duration > LONGEST_SECONDS) throw new Error(`it is over ${LONGEST_SECONDS} s long`);
  // Four are true stereo, in which two add up in each ear.
  const numberOfChannels =
    recorded.numberOfChannels === 4 ? 4 : Math.min(recorded.numberOfChannels, 2);
  const channels = Array.from({ length: numberOfChannels }, (_, index) =>
    recorded.getChannelData(index),
  );
  let energy = 0;
  for (const samples of channels) for (const sample of samples) energy += sample * sample;
  if (!(energy > 0)) throw new Error("it is silent");
  const scale = Math.sqrt(Math.min(numberOfChannels, 2) / energy);
  const onset = Math.round(preDelay * sampleRate);
  const response = new AudioBuffer({
    numberOfChannels,
    sampleRate,
    length: onset + recorded.length,
  });
  channels.forEach((samples, index) => {
    response.copyToChannel(
      samples.map((sample) => sample * scale),
      index,
      onset,
    );
  });
  return response;
}

import {
  type DecodedAudio,
  decode,
  type SliceProgress,
  type SliceResult,
  type SliceSettings,
  slice,
} from "heelstrike/slice";
import { messageOf } from "../shared/dom.js";

export interface Job {
  /** The same number means the same file, which then needs no decoding again. */
  take: number;
  file: File;
  settings: SliceSettings;
  wantsSamples: boolean;
}

export interface Outcome {
  result: SliceResult;
  /** The loudest channel, to draw: a downmix could cancel. */
  samples?: Float32Array;
}

export type Reply = { progress: SliceProgress } | { error: string } | Outcome;

const DECODING_SHARE = 0.2;
let decoded: { take: number; audio: DecodedAudio } | undefined;

self.onmessage = ({ data }: MessageEvent<Job>) =>
  work(data).then(reply, (error) => reply({ error: messageOf(error) }));

async function work({ take, file, settings, wantsSamples }: Job): Promise<Outcome> {
  if (decoded?.take !== take) {
    decoded = undefined;
    decoded = { take, audio: await decode(file, { onProgress: reporter(0, DECODING_SHARE) }) };
  }
  const { audio } = decoded;
  const result = await slice(audio, { ...settings, onProgress: reporter(DECODING_SHARE, 1) });
  if (!wantsSamples) return { result };
  const energies = audio.channels.map((channel) => channel.reduce((sum, x) => sum + x * x, 0));
  return { result, samples: audio.channels[energies.indexOf(Math.max(...energies))] };
}

function reporter(from: number, to: number): (progress: SliceProgress) => void {
  return ({ stage, fraction }) =>
    reply({ progress: { stage, fraction: from + (to - from) * fraction } });
}

function reply(message: Reply): void {
  self.postMessage(message);
}

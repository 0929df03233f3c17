// Work on a few cuts, at a cost that does not depend on the length of their take.
import { type Clip, type DecodedAudio, findHits, slice } from "heelstrike/slice";
import type { Cut, Settings } from "./cuts.js";

/** Enough of the surroundings to know the noise floor. */
const MEASURING_MARGIN = 1;
/** Enough for the high-pass to settle. */
const CUTTING_MARGIN = 0.1;

export async function measureCut(audio: DecodedAudio, cut: Cut, settings: Settings): Promise<Clip> {
  const { samples, clips } = joinExcerpts(audio, [cut], MEASURING_MARGIN);
  const clip = (await findHits(samples, { manifest: { settings, clips } })).clips[0] as Clip;
  return { ...clip, start: cut.start, attack: cut.start + clip.attack - clip.start, end: cut.end };
}

/** A WAV file for each cut, filtered and faded as in the download. */
export async function cutClips(audio: DecodedAudio, cuts: Cut[], settings: Settings) {
  const { samples, clips } = joinExcerpts(audio, cuts, CUTTING_MARGIN);
  const { manifest, files } = await slice(samples, {
    manifest: { settings, clips },
    format: "wav",
  });
  return manifest.clips.map(({ file }) => new Blob([files.get(file) ?? ""]));
}

/** The sound around each cut, end to end, and where the cuts lie in that. */
function joinExcerpts({ channels, sampleRate }: DecodedAudio, cuts: Cut[], margin: number) {
  const frameAt = (seconds: number) =>
    Math.max(0, Math.min(Math.round(seconds * sampleRate), channels[0]?.length ?? 0));
  let length = 0;
  const excerpts = cuts.map((cut) => {
    const [from, to, at] = [frameAt(cut.start - margin), frameAt(cut.end + margin), length];
    length += to - from;
    return { cut, from, to, at };
  });
  const joined = channels.map((channel) => {
    const samples = new Float32Array(length);
    for (const { from, to, at } of excerpts) samples.set(channel.subarray(from, to), at);
    return samples;
  });
  const clips = excerpts.map(({ cut: { start, attack, end }, from, at }) => {
    const moved = (seconds: number) => (frameAt(seconds) - from + at) / sampleRate;
    return { start: moved(start), end: moved(end), attack: attack && moved(attack) };
  });
  return { samples: { channels: joined, sampleRate }, clips };
}

// Takes changed in ways that should not matter, to show that a score is no accident of the files.
import { seededRandom } from "../examples/take.js";
import { library, type Sliced } from "./slicing-scores.js";

type Take = Omit<Sliced, "manifest">;

const DISTURBANCES: Record<string, (take: Take) => Take> = {
  "40 dB quieter": (take) => withSamples(take, (sample) => sample / 100),
  "20% slower": (take) => atSpeed(take, 0.8),
  "25% faster": (take) => atSpeed(take, 1.25),
  "hiss 45 dB under the peak": (take) => {
    const random = seededRandom(1);
    const level = Math.sqrt(3) * peakOf(take) * 10 ** (-45 / 20);
    return withSamples(take, (sample) => sample + level * (2 * random() - 1));
  },
  "DC and 8 Hz rumble as high as the peak": (take) => {
    const [peak, step] = [peakOf(take), (2 * Math.PI * 8) / take.audio.sampleRate];
    return withSamples(take, (sample, frame) => sample + (peak * (1 + Math.sin(step * frame))) / 2);
  },
  "clipped by 12 dB": (take) => {
    const gain = 4 / peakOf(take);
    return withSamples(take, (sample) => Math.max(-1, Math.min(1, gain * sample)));
  },
  "only the first three hits": (take) => {
    const end = Math.round(((take.truth.attacks[3] ?? 0) - 0.02) * take.audio.sampleRate);
    const channels = take.audio.channels.map((channel) => channel.subarray(0, end));
    const truth = { ...take.truth, attacks: take.truth.attacks.slice(0, 3) };
    return { ...take, audio: { ...take.audio, channels }, truth };
  },
};

export async function disturbed(takes: Take[]): Promise<[string, Sliced[]][]> {
  const groups: [string, Sliced[]][] = [];
  const sliced = async (take: Take) => ({ ...take, manifest: await library.findHits(take.audio) });
  for (const [name, disturb] of Object.entries(DISTURBANCES)) {
    groups.push([name, await Promise.all(takes.map(disturb).map(sliced))]);
  }
  const alike = takes.filter(({ audio }) => audio.sampleRate === 48_000 && !audio.channels[1]);
  return [...groups, ["48 kHz mono takes, end to end", [await sliced(joined(alike))]]];
}

function withSamples(take: Take, change: (sample: number, frame: number) => number): Take {
  const channels = take.audio.channels.map((channel) => channel.map(change));
  return { ...take, audio: { ...take.audio, channels } };
}

function atSpeed({ name, audio, truth }: Take, speed: number): Take {
  return {
    name,
    audio: { ...audio, sampleRate: Math.round(audio.sampleRate * speed) },
    truth: { ...truth, attacks: truth.attacks.map((attack) => attack / speed) },
  };
}

function joined(takes: Take[]): Take {
  const parts = takes.flatMap(({ audio }) => audio.channels);
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  const attacks: number[] = [];
  let at = 0;
  for (const [index, part] of parts.entries()) {
    whole.set(part, at);
    attacks.push(...(takes[index]?.truth.attacks ?? []).map((attack) => attack + at / 48_000));
    at += part.length;
  }
  const audio = { channels: [whole], sampleRate: 48_000, warnings: [] };
  return { name: "joined", audio, truth: { condition: "joined", attacks } };
}

function peakOf({ audio }: Take): number {
  const louder = (most: number, sample: number) => Math.max(most, Math.abs(sample));
  return Math.max(...audio.channels.map((channel) => channel.reduce(louder, 0)));
}

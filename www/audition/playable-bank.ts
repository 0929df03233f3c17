import type { Json } from "../../js/bank-urls.js";
import { composeBank, type Use } from "../../js/folder/compose.js";
import type { SoundFile } from "../../js/folder/sounds.js";
import { bank, buses, design, folder } from "../design/design.js";
import { objectsIn } from "../design/names.js";
import { otherOptions } from "../design/outline.js";
import { project } from "../project/project.js";
import { type Clip, clipsFor, inWorker, keyOf, usesIn } from "./files.js";

/** By the revision of a reverb's file. */
const responseUrls = new Map<number | undefined, string>();

/** The audio that these events and scores need, by key. It follows the design and the files. */
export function needsOf(ids: readonly string[]): Map<string, Use> {
  const { events = [], scores = [] } = bank.value ?? {};
  const wanted = [...events, ...scores].filter(({ id }) => ids.includes(id));
  return new Map(usesIn(wanted).map((use) => [keyOf(use), use]));
}

/**
 * The whole mix, with only these events and scores, so that a big project reads only what is heard.
 * One whose file cannot be read is left out, and the reason is among the errors.
 */
export async function playableBank(
  ids: readonly string[],
): Promise<{ json: Json; errors: unknown[] }> {
  const [current, sounds] = [{ ...design.value, buses: buses.value }, folder.value];
  const responses = [...objectsIn(bank.value?.buses)].flatMap(({ url }) =>
    project.has(`${url}`) ? `${url}` : [],
  );
  const needs = needsOf(ids);
  const [read, errors] = [new Map<string, Clip[]>(), [] as unknown[]];
  await Promise.all([
    ...[...needs].map(([key, use]) =>
      clipsFor(use).then(
        (clips) => read.set(key, clips),
        (error) => errors.push(error),
      ),
    ),
    ...responses.map(loadResponse),
  ]);
  const gains = await levelPools(needs, read);

  const samplesOf = (use: Use) =>
    read.get(keyOf(use))?.map((clip) => {
      // Nothing listens for cues here, and a trimmed clip would have them at other times.
      const { cues: _, ...options } = otherOptions(use);
      return {
        type: "SampleAudioClip",
        url: clip.url,
        ...clip.options,
        gain: gains.get(clip),
        ...options,
      };
    }) ?? [{ isUnread: true }];
  const urlOfReverb = ({ path }: SoundFile) => responseUrls.get(project.revision(path)) ?? path;
  const json = composeBank(current, sounds, samplesOf, urlOfReverb);
  const isPlayable = (one: Json) =>
    ids.includes(one.id) && ![...objectsIn(one)].some((part) => part.isUnread);
  return {
    json: {
      ...json,
      id: "studio",
      events: json.events.filter(isPlayable),
      scores: json.scores?.filter(isPlayable),
    },
    errors,
  };
}

async function loadResponse(path: string): Promise<void> {
  const revision = project.revision(path);
  if (!responseUrls.has(revision))
    responseUrls.set(revision, URL.createObjectURL(await project.blob(path)));
}

async function levelPools(needs: Map<string, Use>, read: Map<string, Clip[]>) {
  const pools = new Map<string, Clip[]>();
  for (const [key, { sound }] of needs) {
    if (sound.isPool)
      pools.set(sound.id, [...(pools.get(sound.id) ?? []), ...(read.get(key) ?? [])]);
  }
  const gains = new Map<Clip, number | undefined>();
  for (const clips of pools.values()) {
    const levelled = await inWorker(
      "level",
      clips.map(({ peakDb }) => peakDb),
    );
    for (const [at, clip] of clips.entries()) if (!clip.isSilent) gains.set(clip, levelled[at]);
  }
  return gains;
}

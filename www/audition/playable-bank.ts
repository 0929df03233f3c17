import type { Json } from "../../js/bank-urls.js";
import { REGION_KEYS } from "../../js/build/recipes.js";
import { composeBank, type Use } from "../../js/folder/compose.js";
import type { SoundFile } from "../../js/folder/sounds.js";
import { bank, buses, design, folder } from "../design/design.js";
import { objectsIn } from "../design/names.js";
import { otherOptions } from "../design/outline.js";
import { project } from "../project/project.js";
import { type Clip, clipsFor, inWorker, usesIn } from "./files.js";

/** By the revision of a reverb's file. */
const responseUrls = new Map<number | undefined, string>();

/** The places at which these events and scores play a file. */
export function usesOf(ids: readonly string[]): Use[] {
  const { events = [], scores = [] } = bank.value ?? {};
  return usesIn([...events, ...scores].filter(({ id }) => ids.includes(id)));
}

/**
 * The whole mix, with only these events and scores, so that a big project reads only what is heard.
 * One whose file cannot be read is left out, and the reason is among the errors.
 */
export async function playableBank(
  ids: readonly string[],
): Promise<{ json: Json; errors: unknown[] }> {
  const [current, sounds] = [{ ...design.value, buses: buses.value }, folder.value];
  const responses = objectsIn(bank.value?.buses).flatMap(({ url }) =>
    project.has(`${url}`) ? `${url}` : [],
  );
  const needs = usesOf(ids);
  const [read, errors] = [new Map<string, Clip[]>(), [] as unknown[]];
  await Promise.all([
    ...needs.map((use) =>
      clipsFor(use).then(
        (clips) => read.set(partOf(use), clips),
        (error) => errors.push(error),
      ),
    ),
    ...responses.map(loadResponse),
  ]);
  const gains = await levelPools(needs, read);

  const samplesOf = (use: Use) =>
    read.get(partOf(use))?.map((clip) => {
      // Nothing listens for cues here, and a trimmed clip would have them at other times.
      const { cues: _, ...options } = otherOptions(use);
      return {
        type: "SampleAudioClip",
        url: clip.url,
        ...clip.options,
        ...options,
        gain: (gains.get(clip) ?? 0) + (options.gain ?? 0),
      };
    }) ?? [{ isUnread: true }];
  const urlOfReverb = ({ path }: SoundFile) => responseUrls.get(project.revision(path)) ?? path;
  const json = composeBank(current, sounds, samplesOf, urlOfReverb);
  const isPlayable = (one: Json) =>
    ids.includes(one.id) && !objectsIn(one).some((part) => part.isUnread);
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

/** Names the audio that a use plays, and holds even if the file changes while it is being read. */
function partOf({ file, options }: Use): string {
  return [...REGION_KEYS.map((key) => options[key]), file.path].join();
}

async function levelPools(needs: Use[], read: Map<string, Clip[]>) {
  const pools = new Map<string, Clip[]>();
  for (const use of needs.filter(({ sound }) => sound.isPool)) {
    const clips = [...(pools.get(use.sound.id) ?? []), ...(read.get(partOf(use)) ?? [])];
    pools.set(use.sound.id, [...new Set(clips)]);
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

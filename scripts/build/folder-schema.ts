// The schema of a sound folder's bank.json: a bank's, in which a name may stand for a clip.
import type { Json } from "../../js/bank-urls.js";

const flag = (description: string) => ({ description, type: "boolean" });

export function folderDesign(bank: Json): Json {
  const { definitions } = bank;
  const [clipName, clip] = Object.entries<Json>(definitions).find(([, { oneOf }]) =>
    oneOf?.some(({ $ref }: Json) => $ref.endsWith("/SampleAudioClip")),
  ) as [string, Json];
  const { url, fallbackUrls, built, type, children, ...clipOptions } = {
    ...definitions.RandomContainerAudioClip.properties,
    ...definitions.SampleAudioClip.properties,
  } as Json;
  const entry = { ...clipOptions, ...definitions.EventDescription.properties };
  const { id, rootClip, ...options } = entry;
  const object = (properties: Json, required: string[] = []) => ({
    type: "object",
    properties,
    required,
    additionalProperties: false,
  });
  const name = {
    description: "A sound's id, a file's path, or another event's id.",
    type: "string",
  };
  const settings = object({
    bitrate: {
      description: "Of the Opus files, in kilobits a second.",
      type: "number",
      minimum: 16,
      maximum: 320,
    },
    fallback: flag("Whether MP3s are written too."),
    mono: flag("By default, a sound that is only used in 3D is mono."),
    stream: flag("By default, a sound that is over 20 seconds long streams."),
    pack: {
      description: "Short sounds with one name here share files.",
      anyOf: [{ type: "string" }, { const: false }],
    },
    options: object(options),
  });
  const { relativeUrls, ...properties } = bank.properties;
  return {
    ...bank,
    title: "Sound folder",
    description: "The bank.json of a folder that heelstrike builds.",
    properties: {
      ...properties,
      settings: {
        description: 'By folder or by sound. "." is all of them.',
        type: "object",
        additionalProperties: settings,
      },
    },
    definitions: {
      ...definitions,
      EventDescription: object(entry, ["id"]),
      [clipName]: { anyOf: [name, object({ sound: name, ...clipOptions }, ["sound"]), clip] },
    },
  };
}

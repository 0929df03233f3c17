import type { Json } from "../../js/bank-urls.js";
import { REGION_KEYS, requestOf } from "../../js/build/recipes.js";
import { checkBank } from "../../js/folder/check.js";
import { composeBank, type Use } from "../../js/folder/compose.js";
import type { Folder } from "../../js/folder/sounds.js";
import type { Design } from "./types.js";

/** The bank that the build will make, but with no audio read: each file is one sample. */
export interface Outline extends Json {
  events: (Json & { id: string })[];
  scores?: (Json & { id: string })[];
}

const uses = new WeakMap<Json, Use>();

export function outline(design: Design, folder: Folder): Outline {
  const standIn = (use: Use) => {
    const { region, kind } = requestOf(use);
    const loop = region.loop ?? (kind === "loop" || "loopStart" in region || "loopEnd" in region);
    const sample = {
      type: "SampleAudioClip",
      url: use.file.path,
      ...otherOptions(use),
      ...region,
      loop,
    };
    uses.set(sample, use);
    return [sample];
  };
  return composeBank(design, folder, standIn) as Outline;
}

/** Which file a sample of an outline stands for. */
export function useBehind(sample: Json): Use | undefined {
  return uses.get(sample);
}

/** Those that do not say which audio is read, or how. */
export function otherOptions({ options }: Use): Json {
  const isOther = (key: string) => ![...REGION_KEYS, "stream"].includes(key);
  return Object.fromEntries(Object.entries(options).filter(([key]) => isOther(key)));
}

let passed: string[] = [];

export function check(bank: Outline): void {
  passed = checkBank(bank, passed);
}

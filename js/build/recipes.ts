import type { Use } from "../folder/compose.js";
import { mistake } from "../folder/settings.js";
import { plainName, type SoundFile } from "../folder/sounds.js";
import type { EncodeRecipe } from "./tasks.js";

/** The options of a sample that say which audio is encoded. */
export const REGION_KEYS = ["start", "end", "loop", "loopStart", "loopEnd"] as const;

/** All of a recipe that bank.json decides, but for its channels. */
export function requestOf({ file, settings, options }: Use) {
  const refuse = (problem: string) => mistake(`for ${plainName(file.path)}, ${problem}`);
  const region: EncodeRecipe["region"] = {};
  for (const key of [...REGION_KEYS, "stream"] as const) {
    const value = options[key] ?? undefined;
    const isFlag = key === "loop" || key === "stream";
    if (value === undefined) continue;
    if (isFlag ? typeof value !== "boolean" : typeof value !== "number" || value < 0) {
      throw refuse(`${key} must be ${isFlag ? "true or false" : "seconds, 0 or more"}`);
    }
    if (key !== "stream") region[key] = value;
  }
  if (region.loop === false && (region.loopStart ?? region.loopEnd) !== undefined) {
    throw refuse("loop must be true for a loop region");
  }
  if ((region.loopEnd ?? 0) > (region.end ?? Infinity))
    throw refuse("loopEnd must not be after end");
  const formats: EncodeRecipe["formats"] = settings.fallback === false ? ["ogg"] : ["ogg", "mp3"];
  const stream: boolean | undefined = options.stream ?? settings.stream;
  return { kind: file.kind, region, stream, bitrate: settings.bitrate, formats };
}

/** The files that some event pans by its position, and none plays in any other way. */
export function monoFiles(uses: Use[]): Set<SoundFile> {
  const mono = new Set(uses.filter((use) => use.isPanned).map((use) => use.file));
  for (const { file, isPanned, settings } of uses) {
    if (settings.mono) mono.add(file);
    else if (isPanned === false || settings.mono === false) mono.delete(file);
  }
  return mono;
}

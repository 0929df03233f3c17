// One build, from the folder's files to the bank. It writes nothing but the cache.
import { extname, join } from "node:path";
import type { Json } from "../bank-urls.js";
import { readJSON } from "../definitions/json-text.js";
import { checkBank } from "../folder/check.js";
import { composeBank, type Use } from "../folder/compose.js";
import { type Folder, findSounds, isDesign, type SoundFile } from "../folder/sounds.js";
import { hashedName } from "./hash.js";
import { place, sampleJson } from "./placing.js";
import { type Report, reportOnBank } from "./report.js";
import { Samples } from "./samples.js";
import type { Sources } from "./sources.js";
import type { Encoded } from "./tasks.js";
import type { Workers } from "./workers.js";

export interface Built {
  /** Its URLs are the names of `files`. */
  bank: Json;
  /** Where each is on the disk, by its name. */
  files: Map<string, string>;
  report: Report;
}

/** `id` is the bank's, unless its bank.json gives one. */
export async function assemble(sources: Sources, workers: Workers, id?: string): Promise<Built> {
  const [{ cache, warnings }, folder] = [sources, findSounds(sources.paths())];
  const changed = new Set(
    [...folder.files.values()].filter((file) => sources.mayHaveChanged(file)),
  );
  if (changed.size > 0) workers.startThread();
  const design = readDesign(sources);
  const { outline, uses, responses } = findUses(design, folder);

  const samples = new Samples(sources, workers);
  await samples.encode(uses, changed, () => checkBank(outline));
  await samples.levelPools(uses);
  const files = await place(samples.all(), workers);
  for (const [name, path] of files) files.set(name, join(cache.folder, path));
  // A response is used as it is, since a codec would smear it.
  const responseNames = new Map<SoundFile, string>();
  for (const file of responses) {
    const ending = extname(file.path).slice(1).toLowerCase();
    const name = hashedName(file.path.slice(0, -ending.length), await sources.hash(file), ending);
    responseNames.set(file, name);
    files.set(name, sources.find(file).path);
  }

  const encodedOf = new Map<Json, Encoded>();
  const samplesOf = (use: Use) =>
    samples.of(use).map((sample) => {
      const json = sampleJson(sample, use.options, (warning) => sources.warn(use.file, warning));
      encodedOf.set(json, sample.encoded);
      return json;
    });
  const urlOfReverb = (file: SoundFile) => responseNames.get(file) as string;
  const { format, version, ...contents } = composeBank(design, folder, samplesOf, urlOfReverb);
  const bank = { format, version, ...(id && { id }), ...contents, relativeUrls: true };
  cache.finish(checkBank(bank, cache.passed));

  const played = new Set([...uses.map((use) => use.file), ...responses]);
  for (const file of folder.files.values()) {
    if (!played.has(file)) sources.warn(file, "nothing plays it, so it is left out");
  }
  if (folder.files.size === 0) warnings.add("the folder holds no sounds");
  return {
    bank,
    files,
    report: reportOnBank(bank, files, encodedOf, [...folder.warnings, ...warnings]),
  };
}

function readDesign(sources: Sources): unknown {
  const path = sources.paths().find(isDesign);
  const text = path && sources.text(path);
  return path && text?.trim() ? readJSON(text, path) : {};
}

/** The outline is the bank with no audio known, by which bank.json can be checked early. */
function findUses(design: unknown, folder: Folder) {
  const [uses, responses] = [[] as Use[], new Set<SoundFile>()];
  const standIn = (use: Use) => {
    uses.push(use);
    const { start, end, loop, loopStart, loopEnd, stream, cues, ...rest } = use.options;
    return [{ type: "SampleAudioClip", url: use.file.path, ...rest }];
  };
  const noteResponse = (file: SoundFile) => {
    responses.add(file);
    return file.path;
  };
  return { outline: composeBank(design, folder, standIn, noteResponse), uses, responses };
}

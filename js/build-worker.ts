// A thread of `heelstrike build`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode, fileOfRuns } from "./build/encode.js";
import { hashOf } from "./build/hash.js";
import { type Job, packFile, type Results, runFile } from "./build/tasks.js";
import { writeWhole } from "./build/write-whole.js";
import { type HeelstrikeError, messageOf } from "./errors.js";
import { levellingGains, startTools } from "./wasm/tools.js";

/** @internal */
export type Outcome = { result: Results[keyof Results] } | { code: string; message: string };

/**
 * An error would lose its code on the way between threads, so it goes as data.
 * @internal
 */
export default async function work(job: Job): Promise<Outcome> {
  try {
    startTools(job.tools);
    return { result: await resultOf(job) };
  } catch (error) {
    return { code: (error as HeelstrikeError).code ?? "internal", message: messageOf(error) };
  }
}

async function resultOf(job: Job): Promise<Results[keyof Results]> {
  const { recipe, cache, folder } = job;
  if (recipe.task === "encode") return encode({ ...job, recipe });
  if (recipe.task === "level")
    return { gains: [...levellingGains(Float32Array.from(recipe.peaks))] };
  const hashes = recipe.formats.map((format) => {
    const read = ([key, index]: [string, number]) =>
      readFileSync(join(cache, key, runFile(index, 0, format)));
    const file = fileOfRuns(format, Buffer.concat(recipe.samples.map(read)), recipe.channels);
    writeWhole(join(folder, packFile(format)), file);
    return hashOf(file);
  });
  return { hashes };
}

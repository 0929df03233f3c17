// A thread of `heelstrike build`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode, fileOfRuns } from "./build/encode.js";
import { hashOf } from "./build/hash.js";
import { type Job, PACK_FILE, type Results } from "./build/tasks.js";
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
    startTools();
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
  const runs = Buffer.concat(recipe.runs.map((run) => readFileSync(join(cache, run))));
  const file = fileOfRuns(recipe.format, runs, recipe.channels);
  writeFileSync(join(folder, PACK_FILE), file);
  return { hash: hashOf(file) };
}

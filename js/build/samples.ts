import { setImmediate } from "node:timers/promises";
import { failure, type HeelstrikeError, messageOf } from "../errors.js";
import type { Use } from "../folder/compose.js";
import { plainName, type SoundFile } from "../folder/sounds.js";
import type { Sample } from "./placing.js";
import { monoFiles, requestOf } from "./recipes.js";
import type { Sources } from "./sources.js";
import type { EncodeRecipe } from "./tasks.js";
import type { Workers } from "./workers.js";

const MOST_ERRORS_NAMED = 20;
const FEW_SOURCES = 4;
const TURN_EVERY = 50;

/** The encoded audio behind each use of a file. Uses that ask for the same are encoded once. */
export class Samples {
  readonly #byKey = new Map<string, Sample[]>();

  constructor(
    readonly sources: Sources,
    readonly workers: Workers,
  ) {}

  of(use: Use): Sample[] {
    return this.#byKey.get(keyOf(use)) ?? [];
  }

  all(): Sample[] {
    return [...this.#byKey.values()].flat();
  }

  /**
   * Every source is tried, so that one run names all that are damaged. `beforeLongWork` is called
   * once more than a few turn out to need encoding, and may throw.
   */
  async encode(uses: Use[], changed: Set<SoundFile>, beforeLongWork: () => void): Promise<void> {
    const { sources, workers } = this;
    const [mono, distinct] = [monoFiles(uses), new Map(uses.map((use) => [keyOf(use), use]))];
    const [errors, jobs] = [new Map<SoundFile, unknown>(), [] as Promise<unknown>[]];
    for (const key of distinct.keys()) this.#byKey.set(key, []);
    // What has changed goes first, and of that the largest, so no thread is left alone at the end.
    const urgencyOf = ({ file }: Use) => (changed.has(file) ? sources.find(file).size + 1 : 0);
    const inOrder = [...distinct.values()].sort((a, b) => urgencyOf(b) - urgencyOf(a));
    for (const [index, use] of inOrder.entries()) {
      // A thread gets its next task only when this one lets the event loop turn.
      if (index % TURN_EVERY === 1) await setImmediate();
      const [{ file }, before] = [use, workers.handedOut];
      const fail = (error: unknown) => void errors.set(file, error);
      const hash = await sources.hash(file).catch(fail);
      if (!hash) continue;
      const cuts = file.cutsPath && sources.text(file.cutsPath);
      const request = { hash, cuts, mono: mono.has(file), ...requestOf(use) };
      jobs.push(this.#encodeOne(use, { task: "encode", ...request }).catch(fail));
      if (before === FEW_SOURCES && workers.handedOut > before) beforeLongWork();
    }
    await Promise.all(jobs);
    if (errors.size > 0) throw failureOfFiles(errors);
  }

  async levelPools(uses: Use[]): Promise<void> {
    const pools = new Map<string, Set<Sample>>();
    for (const use of uses.filter(({ sound }) => sound.isPool)) {
      const pool = pools.get(use.sound.id) ?? new Set();
      for (const sample of this.of(use)) pool.add(sample);
      pools.set(use.sound.id, pool);
    }
    await Promise.all([...pools.values()].map((pool) => this.#level([...pool])));
  }

  async #encodeOne(use: Use, recipe: EncodeRecipe): Promise<void> {
    const { key, result } = await this.workers.run(recipe, this.sources.find(use.file));
    for (const warning of result.warnings) this.sources.warn(use.file, warning);
    const unplaced = {
      id: use.sound.id,
      pack: use.settings.pack,
      key,
      gain: 0,
      urls: [],
      start: 0,
    };
    const samples = result.samples.map((encoded, index) => ({ ...unplaced, index, encoded }));
    this.#byKey.set(keyOf(use), samples);
  }

  async #level(samples: Sample[]): Promise<void> {
    const peaks = samples.map(({ encoded }) => encoded.levelPeakDb);
    const { result } = await this.workers.run({ task: "level", peaks });
    for (const [index, sample] of samples.entries()) {
      // Silence is not brought up to the others.
      if (sample.encoded.loudness !== undefined) sample.gain = result.gains[index] as number;
    }
  }
}

function keyOf(use: Use): string {
  return JSON.stringify([use.file.path, requestOf(use)]);
}

function failureOfFiles(errors: Map<SoundFile, unknown>): Error {
  const lines = [...errors]
    .map(([{ path }, error]) => `${plainName(path)}: ${messageOf(error)}`)
    .sort();
  const more = lines.splice(MOST_ERRORS_NAMED).length;
  const [first] = errors.values() as Iterable<HeelstrikeError>;
  if (more > 0) lines.push(`and ${more} more`);
  return failure(first?.code ?? "internal", lines.join("\n"), first);
}

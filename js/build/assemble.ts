// One build, from the folder's files to the bank. It writes nothing but the cache.
import { readFileSync, type Stats, statSync } from "node:fs";
import { extname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Json } from "../bank-urls.js";
import { utf8Text } from "../cli/utf8.js";
import { readJSON } from "../definitions/json-text.js";
import { failure, type HeelstrikeError, messageOf } from "../errors.js";
import { checkBank } from "../folder/check.js";
import { composeBank, type Use } from "../folder/compose.js";
import { findSounds, isDesign, plainName, type SoundFile } from "../folder/sounds.js";
import { refuseHugeFile } from "../slice/input.js";
import type { Cache } from "./cache.js";
import { hashedName } from "./hash.js";
import { place, type Sample, sampleJson } from "./placing.js";
import { monoFiles, requestOf } from "./recipes.js";
import { type Report, reportOn } from "./report.js";
import { scan } from "./scan.js";
import type { Encoded } from "./tasks.js";
import type { Workers } from "./workers.js";

const MOST_ERRORS_NAMED = 20;
/** With more sources than this to encode, bank.json is checked before them as well as after. */
const FEW_SOURCES = 4;
const TURN_EVERY = 50;

export interface Built {
  /** Its URLs are the names of `files`. */
  bank: Json;
  /** Where each is on the disk, by its name. */
  files: Map<string, string>;
  report: Report;
}

export class Assembly {
  readonly #stats: Map<string, Stats>;
  /** By `keyOf`. */
  readonly #samples = new Map<string, Sample[]>();
  readonly #warnings = new Set<string>();

  constructor(
    readonly folder: string,
    readonly cache: Cache,
    readonly workers: Workers,
  ) {
    this.#stats = scan(folder);
  }

  /** `id` is the bank's, unless its bank.json gives one. */
  async run(id: string | undefined): Promise<Built> {
    const paths = [...this.#stats.keys()];
    const [sounds, designPath] = [findSounds(paths), paths.find(isDesign)];
    const isNew = ({ path }: SoundFile) =>
      this.cache.mayHaveChanged(join(this.folder, path), this.#stats.get(path) as Stats);
    const changed = new Set([...sounds.files.values()].filter(isNew));
    if (changed.size > 0) this.workers.startThread();
    const text = designPath && this.#text(designPath);
    const design = text?.trim() ? readJSON(text, designPath as string) : {};
    const [uses, responses] = [[] as Use[], new Map<SoundFile, string>()];
    const note = (use: Use) => (uses.push(use) ? [standIn(use)] : []);
    const outline = composeBank(
      design,
      sounds,
      note,
      (file) => responses.set(file, "") && file.path,
    );

    await this.#encodeAll(uses, changed, () => checkBank(outline));
    await this.#levelPools(uses);
    const files = await place([...this.#samples.values()].flat(), this.workers);
    for (const [name, path] of files) files.set(name, join(this.cache.folder, path));
    // A response is used as it is, since a codec would smear it.
    for (const file of responses.keys()) {
      const ending = extname(file.path);
      const name = hashedName(
        file.path.slice(0, -ending.length),
        await this.#hash(file),
        ending.slice(1).toLowerCase(),
      );
      responses.set(file, name);
      files.set(name, join(this.folder, file.path));
    }

    const encodedOf = new Map<Json, Encoded>();
    const samplesOf = (use: Use) =>
      (this.#samples.get(keyOf(use)) ?? []).map((sample) => {
        const json = sampleJson(sample, use.options, (warning) => this.#warn(use.file, warning));
        encodedOf.set(json, sample.encoded);
        return json;
      });
    const composed = composeBank(
      design,
      sounds,
      samplesOf,
      (file) => responses.get(file) as string,
    );
    const { format, version, ...contents } = composed;
    const bank = { format, version, ...(id && { id }), ...contents, relativeUrls: true };
    this.cache.finish(checkBank(bank, this.cache.passed));
    const played = new Set([...uses.map((use) => use.file), ...responses.keys()]);
    for (const file of sounds.files.values())
      if (!played.has(file)) this.#warn(file, "nothing plays it, so it is left out");
    if (sounds.files.size === 0) this.#warnings.add("the folder holds no sounds");
    return { bank, files, report: this.#report(bank, files, encodedOf, sounds.warnings) };
  }

  /** Every source is tried, so that one run names all that are damaged. */
  async #encodeAll(uses: Use[], changed: Set<SoundFile>, checkDesign: () => void): Promise<void> {
    const [mono, distinct] = [monoFiles(uses), new Map(uses.map((use) => [keyOf(use), use]))];
    const sizeOf = ({ file }: Use) => (this.#stats.get(file.path) as Stats).size;
    const [errors, jobs] = [new Map<SoundFile, unknown>(), [] as Promise<unknown>[]];
    for (const key of distinct.keys()) this.#samples.set(key, []);
    let isChecked = false;
    // What has changed goes first, and of that the largest, so that no thread is left alone at the end.
    const urgencyOf = (use: Use) => (changed.has(use.file) ? sizeOf(use) + 1 : 0);
    const inOrder = [...distinct].sort(([, a], [, b]) => urgencyOf(b) - urgencyOf(a));
    for (const [index, [key, use]] of inOrder.entries()) {
      // A thread gets its next task only when this one lets the event loop turn.
      if (index % TURN_EVERY === 1) await setImmediate();
      const { file, sound, settings } = use;
      const fail = (error: unknown) => void errors.set(file, error);
      const hash = await this.#hash(file).catch(fail);
      if (!hash) continue;
      const cuts = file.cutsPath && this.#text(file.cutsPath);
      const recipe = {
        task: "encode" as const,
        hash,
        cuts,
        mono: mono.has(file),
        ...requestOf(use),
      };
      const job = this.workers.run(recipe, {
        path: join(this.folder, file.path),
        size: sizeOf(use),
      });
      jobs.push(
        job.then(({ key: task, result }) => {
          for (const warning of result.warnings) this.#warn(file, warning);
          const usual = {
            id: sound.id,
            pack: settings.pack,
            key: task,
            gain: 0,
            urls: [],
            start: 0,
          };
          this.#samples.set(
            key,
            result.samples.map((encoded, index) => ({ ...usual, index, encoded })),
          );
        }, fail),
      );
      if (!isChecked && this.workers.handedOut > FEW_SOURCES) {
        isChecked = true;
        checkDesign();
      }
    }
    await Promise.all(jobs);
    if (errors.size > 0) throw failureOfFiles(errors);
  }

  async #levelPools(uses: Use[]): Promise<void> {
    const pools = new Map<string, Set<Sample>>();
    for (const use of uses.filter(({ sound }) => sound.isPool)) {
      const pool = pools.get(use.sound.id) ?? new Set();
      for (const sample of this.#samples.get(keyOf(use)) ?? []) pool.add(sample);
      pools.set(use.sound.id, pool);
    }
    await Promise.all([...pools.values()].map((pool) => this.#level([...pool])));
  }

  async #level(samples: Sample[]): Promise<void> {
    const peaks = samples.map(({ encoded }) => encoded.levelPeakDb);
    const { result } = await this.workers.run({ task: "level", peaks });
    for (const [index, sample] of samples.entries()) {
      // Silence is not brought up to the others.
      if (sample.encoded.loudness !== undefined) sample.gain = result.gains[index] as number;
    }
  }

  #report(
    bank: Json,
    files: Map<string, string>,
    encodedOf: Map<Json, Encoded>,
    others: string[],
  ): Report {
    const on = (id: string, clips: Json[]) =>
      reportOn(id, clips, encodedOf, (warning) => this.#warnings.add(warning));
    const formats: Report["formats"] = {};
    for (const [name, path] of files) {
      const { files = 0, bytes = 0 } = formats[extname(name).slice(1)] ?? {};
      formats[extname(name).slice(1)] = { files: files + 1, bytes: bytes + statSync(path).size };
    }
    return {
      events: bank.events.map(({ id, rootClip, release = [] }: Json) =>
        on(id, [rootClip, release ?? []].flat()),
      ),
      scores: (bank.scores ?? []).map(({ id, sections }: Json) =>
        on(
          id,
          Object.values<Json>(sections).map(({ clip }) => clip),
        ),
      ),
      formats,
      warnings: [...others, ...this.#warnings].sort(),
    };
  }

  async #hash({ path }: SoundFile): Promise<string> {
    const stats = this.#stats.get(path) as Stats;
    refuseHugeFile(stats.size);
    return this.cache.hashOfFile(join(this.folder, path), stats);
  }

  #text(path: string): string {
    try {
      return utf8Text(readFileSync(join(this.folder, path)));
    } catch (error) {
      throw failure("unreadable-file", `${path}: ${messageOf(error)}`, error);
    }
  }

  #warn(file: SoundFile, warning: string): void {
    this.#warnings.add(`${plainName(file.path)}: ${warning}`);
  }
}

/** Uses with the same key are encoded once. */
function keyOf(use: Use): string {
  return JSON.stringify([use.file.path, requestOf(use)]);
}

/** Lets bank.json be checked before any audio is known. */
function standIn({ file, options }: Use): Json {
  const { start, end, loop, loopStart, loopEnd, stream, cues, ...rest } = options;
  return { type: "SampleAudioClip", url: file.path, ...rest };
}

function failureOfFiles(errors: Map<SoundFile, unknown>): Error {
  const lines = [...errors]
    .map(([{ path }, error]) => `${plainName(path)}: ${messageOf(error)}`)
    .sort();
  const more = lines.splice(MOST_ERRORS_NAMED).length;
  const [first] = errors.values() as Iterable<HeelstrikeError>;
  return failure(
    first?.code ?? "internal",
    [...lines, ...(more ? [`and ${more} more`] : [])].join("\n"),
    first,
  );
}

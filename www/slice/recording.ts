import type { Clip, EditedManifest, Manifest, SliceSettings } from "heelstrike/slice";
import { type Task, Tasks } from "../shared/tasks.js";
import { reportError } from "../shell/notices.js";
import type { Cut, Settings } from "./cuts.js";
import { highPassed } from "./high-pass.js";
import { asJob } from "./jobs.js";
import { ask } from "./slicer.js";

/** `follow` from what is derived, and `run` from what the user asks for. */
type Way = "follow" | "run";

const MOST_CLIP_FILES = 300;
/** Samples are large, so only those of the take on show are kept, with and without rumble. */
const drawings = new Tasks<Float32Array>(2);
let recordings = 0;

/** One file of audio, and all that has been worked out about it. It knows nothing of edits. */
export class Recording {
  readonly name: string;
  readonly blob: () => Promise<Blob>;
  readonly #id = recordings++;
  readonly #surveys = new Tasks<Manifest>(30);
  readonly #surveyed = new Map<string, Clip>();
  readonly #measured = new Tasks<Clip>();
  readonly #clipFiles = new Map<string, Promise<Blob>>();

  constructor(name: string, blob: () => Promise<Blob>) {
    this.name = name;
    this.blob = blob;
  }

  /** The hits that these settings find. It reads the whole take. */
  found(way: Way, settings: Settings = {}): Task<Manifest> {
    return this.#survey(way, settings);
  }

  /** Checks and completes cuts that were made elsewhere. It reads the whole take. */
  checked(way: Way, manifest: EditedManifest): Task<Manifest> {
    return this.#survey(way, { manifest });
  }

  /** A cut that no survey has seen is measured by itself, and has no figures until then. */
  figures(cut: Cut, settings: Settings): Clip | undefined {
    const key = figuresKey(cut, settings);
    const measure = async () => {
      const measuring = ask("measure", {}, await this.#source(), cut, settings);
      measuring.catch((error) => reportError(error, this.name));
      return measuring;
    };
    return this.#surveyed.get(key) ?? this.#measured.follow(key, measure).value.value;
  }

  samples(highPass: number | null = null): Task<Float32Array> {
    return drawings.follow([this.#id, highPass], async () => {
      const { samples, sampleRate } = await ask("samples", {}, await this.#source());
      return highPass === null ? samples : highPassed(samples, sampleRate, highPass);
    });
  }

  /** A file to play for each cut. Those that are not at hand are made in one go. */
  clipFiles(cuts: Cut[], settings: Settings): Promise<Blob[]> {
    const files = this.#clipFiles;
    const keyOf = (cut: Cut) => figuresKey(cut, settings) + [settings.fadeIn, settings.fadeOut];
    if (files.size > MOST_CLIP_FILES) files.clear();
    const missing = cuts.filter((cut) => !files.has(keyOf(cut)));
    if (missing.length > 0) {
      const made = this.#source().then((source) => ask("cut", {}, source, missing, settings));
      made.catch(() => files.clear());
      for (const [index, cut] of missing.entries()) {
        files.set(
          keyOf(cut),
          made.then((blobs) => blobs[index] as Blob),
        );
      }
    }
    return Promise.all(cuts.map((cut) => files.get(keyOf(cut)) as Promise<Blob>));
  }

  /** All that the command line would write. */
  slice(settings: SliceSettings) {
    return asJob(this.name, async (work) => ask("slice", work, await this.#source(), settings));
  }

  #survey(way: Way, settings: SliceSettings): Task<Manifest> {
    return this.#surveys[way](settings, (signal) =>
      asJob(
        this.name,
        async (work) => {
          const manifest = await ask("find", work, await this.#source(), settings);
          for (const clip of manifest.clips) {
            this.#surveyed.set(figuresKey(clip, manifest.settings), clip);
          }
          return manifest;
        },
        signal,
      ),
    );
  }

  async #source() {
    return { id: this.#id, blob: await this.blob() };
  }
}

function figuresKey({ start, attack, end }: Clip | Cut, { highPass, mode }: Settings): string {
  return JSON.stringify([start, attack, end, highPass, mode === "phrases"]);
}

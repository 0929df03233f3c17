import { batch, computed } from "@preact/signals";
import type { Clip, EditedManifest } from "heelstrike/slice";
import { formatJson } from "../project/json.js";
import { project } from "../project/project.js";
import type { EditOptions } from "../project/store.js";
import { messageOf } from "../shared/dom.js";
import { median } from "../shared/median.js";
import { baseName } from "../shared/names.js";
import type { Task } from "../shared/tasks.js";
import { type Cut, type CutsFile, cutOf, readCuts } from "./cuts.js";
import { cutsPathOf, shownName } from "./names.js";
import type { Recording } from "./recording.js";

/** How far the slicer lets a levelled peak lie from the pool's median. */
const VARIATION_DB = 1.5;

/** A recording in the project, seen through its `.cuts.json`. All here is derived from the two. */
export class Take {
  readonly path: string;
  readonly name: string;
  /** What its clips are named after. */
  readonly fileName: string;
  readonly cutsPath: string;
  readonly recording: Recording;
  /** Revisions of the cuts that were written here, and so need no check against the whole take. */
  readonly #ownRevisions = new Set<number | undefined>();

  constructor(path: string, recording: Recording) {
    this.path = path;
    this.name = shownName(path);
    this.fileName = baseName(this.name);
    this.cutsPath = cutsPathOf(path);
    this.recording = recording;
  }

  readonly #read = computed((): { file?: CutsFile; error?: unknown } => {
    try {
      return { file: readCuts(project.text(this.cutsPath) ?? "{}") };
    } catch (error) {
      return { error };
    }
  });

  /** None while the file cannot be read. */
  readonly file = computed(() => this.#read.value.file);
  readonly settings = computed(() => this.file.value?.settings ?? {});
  readonly #finding = computed(() => this.recording.found("follow", this.settings.value));

  /** What the slicer finds with the present settings, whatever has been edited since. */
  readonly found = computed(() => this.#finding.value.value.value);

  readonly #checking = computed(() => {
    const file = this.file.value;
    if (!file?.clips || this.#ownRevisions.has(project.revision(this.cutsPath))) return undefined;
    return this.recording.checked("follow", file as EditedManifest);
  });

  /** In order of time. None until they are known. */
  readonly cuts = computed(() => {
    const [file, checking] = [this.file.value, this.#checking.value];
    if (!file || !this.found.value) return undefined;
    if (checking) return checking.value.value?.clips.map(cutOf);
    return (file.clips ?? this.found.value.clips).map(cutOf);
  });

  /** Each cut with its figures, or nothing for one that is still being measured. */
  readonly clips = computed(() => {
    const cuts = this.cuts.value ?? [];
    const figures = cuts.map((cut) => this.recording.figures(cut, this.settings.value));
    const peaks = figures.flatMap((clip, at) => (clip && cuts[at]?.inPool ? clip.peakDb : []));
    const target = Math.min(0, median(peaks));
    return figures.map((clip, at): Clip | undefined => {
      if (!clip) return undefined;
      const { inPool, reason = null } = cuts[at] as Cut;
      const gainDb = peaks.length > 0 ? levellingGain(clip.peakDb, target) : 0;
      return { ...clip, inPool, reason, gainDb };
    });
  });

  readonly warnings = computed(() => {
    const [file, cuts] = [this.file.value, this.cuts.value ?? []];
    const found = (this.#checking.value?.value.value ?? this.found.value)?.warnings ?? [];
    if (!file?.clips) return found;
    const isEmpty = cuts.length > 0 && !cuts.some((cut) => cut.inPool);
    return [
      ...(file.warnings ?? []).map(String),
      ...found.filter((warning) => !/^no (hits were found|clip is in the pool)/.test(warning)),
      ...(isEmpty ? ["no clip is in the pool, so there is nothing to play"] : []),
    ];
  });

  /** Why there are no cuts to show. */
  readonly problem = computed(() => {
    const inCuts = this.#read.value.error ?? this.#checking.value?.error.value;
    const error = this.#finding.value.error.value ?? inCuts;
    const isInCuts = error === inCuts || /^settings/.test(messageOf(error));
    return error ? { error, path: isInCuts ? this.cutsPath : this.path } : undefined;
  });

  /** The samples as the clips have them, to draw. */
  samples(): Task<Float32Array> {
    return this.recording.samples(this.settings.value.highPass);
  }

  /** One step to undo. A file that would say nothing is removed. */
  save(label: string, changes: CutsFile, options?: EditOptions): void {
    const file = { ...this.file.value, ...changes };
    const duration = this.found.value?.source.duration;
    const said = file.clips
      ? { ...file, source: duration ? { duration } : file.source }
      : { settings: file.settings };
    const text = formatJson(said, project.text(this.cutsPath));
    const isEmpty = /^\{\s*\}\s*$/.test(text);
    batch(() => {
      project.edit(`${label} in ${this.name}`, { [this.cutsPath]: isEmpty ? null : text }, options);
      this.#ownRevisions.add(project.revision(this.cutsPath));
    });
  }
}

/** The gain that the manifest will have, without the cost of slicing the take again. */
function levellingGain(peak: number, target: number): number {
  const levelled = Math.min(Math.max(peak, target - VARIATION_DB), target + VARIATION_DB, 0);
  return Math.round(10 * (levelled - peak)) / 10 + 0;
}

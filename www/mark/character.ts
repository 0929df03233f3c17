import { computed } from "@preact/signals";
import {
  analyzeContacts,
  type ContactAnalysis,
  compareMarkup,
  loadRig,
  type Markup,
  type Rig,
} from "heelstrike/mark";
import { project } from "../project/project.js";
import type { EditOptions } from "../project/store.js";
import { stem } from "../shared/files.js";
import { baseName } from "../shared/names.js";
import { type Task, Tasks } from "../shared/tasks.js";
import { completed, remeasured } from "./markup-edits.js";
import { markupText, readMarkup } from "./markup-file.js";
import { type Up, upOf, withUp } from "./up.js";

export interface Measuring {
  up: Up;
  bones?: Markup["bones"];
}

/** Rig files, with the character's own first, and what they refer to. */
export interface RigFiles {
  rigs: [string, ...string[]];
  supports: string[];
  /** Differs whenever their contents do. */
  key: string;
  read(path: string): Promise<Blob>;
}

const rigs = new Tasks<Rig>(4);
const analyses = new Tasks<ContactAnalysis>(16);

/** A rig in the project, seen through its `.contacts.json`. All here is derived from those. */
export class Character {
  readonly files: RigFiles;
  readonly path: string;
  readonly name: string;
  readonly markupPath: string;

  constructor(files: RigFiles) {
    this.files = files;
    this.path = files.rigs[0];
    this.name = baseName(this.path);
    this.markupPath = `${stem(this.path)}.contacts.json`;
  }

  /** Its markup file, or why that cannot be read. Such a file is never overwritten. */
  readonly stored = computed((): { markup?: Markup; up: Up; path?: string; error?: unknown } => {
    const path = this.markupPath;
    try {
      const text = project.text(path);
      const markup = text?.trim() ? readMarkup(text) : undefined;
      return { markup, up: upOf(markup) };
    } catch (error) {
      return { up: "y", path, error };
    }
  });

  readonly #measuring = computed(() => {
    const { up, markup } = this.stored.value;
    return this.measure("follow", { up, bones: markup?.bones });
  });

  readonly analysis = computed(() => this.#measuring.value.value.value);
  readonly feet = computed(() => namesOfFeet(this.analysis.value));

  /** The copy to show. Animating a rig would change what is measured on it. */
  readonly rig = computed(() => this.#load("follow", true).value.value);

  /** What a game plays: the stored marks, and the measured ones of any clip that has none. */
  readonly markup = computed(() => {
    const [{ markup, error }, analysis] = [this.stored.value, this.analysis.value];
    return analysis && !error ? completed(markup, analysis.markup) : undefined;
  });

  /** How the stored markup differs from what the rig gives now. */
  readonly differences = computed(() => {
    const [{ markup }, analysis] = [this.stored.value, this.analysis.value];
    if (!markup || !analysis) return [];
    return compareMarkup(markup, remeasured(analysis.markup, markup, this.feet.value));
  });

  readonly problem = computed(() => {
    const { path = this.path, error: unreadable } = this.stored.value;
    const error =
      unreadable ?? this.#measuring.value.error.value ?? this.#load("follow", true).error.value;
    return error ? { path, error } : undefined;
  });

  /** `known` is the same measurement, made before the files were in the project. */
  measure(way: "follow" | "run", { up, bones }: Measuring, known?: ContactAnalysis) {
    return analyses[way]([this.files.key, up, bones], async () => {
      if (known) return known;
      const { root, clips, name } = await this.#load("run", false).done;
      return analyzeContacts(root, clips, { name, up, bones: bones ?? {} });
    });
  }

  save(label: string, markup: Markup, options?: EditOptions): void {
    project.edit(`${label} in ${this.name}`, { [this.markupPath]: markupText(markup) }, options);
  }

  /** Measures with other settings. Hand edits stay, also those that are made in the meantime. */
  async measureAgain(label: string, changes: Partial<Measuring> = {}): Promise<void> {
    const { up, bones } = {
      ...{ up: this.stored.value.up, bones: this.stored.value.markup?.bones },
      ...changes,
    };
    const analysis = await this.measure("run", { up, bones }).done;
    const { markup, error } = this.stored.value;
    if (error) throw error;
    const feet = [...this.feet.value, ...Object.keys(markup?.bones ?? {})];
    const fresh = remeasured(analysis.markup, markup, [...feet, ...namesOfFeet(analysis)]);
    this.save(label, withUp({ ...fresh, bones }, up));
  }

  #load(way: "follow" | "run", textures: boolean): Task<Rig> {
    const { rigs: paths, supports, key, read } = this.files;
    return rigs[way]([key, textures], async () => {
      const fileAt = async (path: string) => new File([await read(path)], baseName(path));
      return loadRig(await Promise.all([...paths, ...supports].map(fileAt)), { textures });
    });
  }
}

export function namesOfFeet(analysis: ContactAnalysis | undefined): string[] {
  return analysis?.feet.map(({ name }) => name) ?? [];
}

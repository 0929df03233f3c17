import type { RecordedSettings, SliceResult, SliceSettings } from "heelstrike/slice";
import { find } from "../shared/dom.js";
import { explain } from "../shared/files.js";
import { type CutEdit, cutsOf, type Edit, ofCut } from "./edits.js";
import { inheritReasons } from "./exclusions.js";
import { highPassed } from "./high-pass.js";
import { Slicer } from "./slicer.js";

const MOST_UNDOS = 50;

export interface Take {
  id: number;
  file: File;
  samples: Float32Array;
  /** `samples` without their rumble, once that has been asked for. */
  filtered?: Float32Array;
  result: SliceResult;
  /** What was first found, or last downloaded. Any other result is unsaved work. */
  saved: SliceResult;
  earlier: SliceResult[];
  undone: SliceResult[];
}

/** The samples as the clips have them. */
export function samplesToDraw({ samples, filtered, result }: Take): Float32Array {
  return (result.manifest.settings.highPass !== null && filtered) || samples;
}

/** The open recordings and their histories. Work is done in the order that it was asked for. */
export class Takes {
  readonly all: Take[] = [];
  current: Take | undefined;
  readonly #slicer = new Slicer();
  readonly #onChange: () => void;
  #queue = Promise.resolve();
  #running = new AbortController();
  #waiting = 0;
  #nextId = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  open(file: File): void {
    this.#enqueue(file, async (signal) => {
      const id = this.#nextId++;
      const { result, samples = new Float32Array() } = await this.#run(id, file, signal);
      this.current = { id, file, samples, result, saved: result, earlier: [], undone: [] };
      this.all.push(this.current);
    });
  }

  close(): void {
    if (this.current) this.all.splice(this.all.indexOf(this.current), 1);
    this.current = this.all.at(-1);
    this.#onChange();
  }

  reopen(take: Take): void {
    this.all.push(take);
    this.current = take;
    this.#onChange();
  }

  /** Whether there is work still to come, which will change what is on show. */
  get busy(): boolean {
    return this.#waiting > 0;
  }

  /** Resolves when all that has been asked for so far is done. */
  settled(): Promise<void> {
    return this.#queue;
  }

  findAgain(changes: SliceSettings): void {
    this.#revise(({ manifest }) => {
      const { mode, sensitivity, highPass } = manifest.settings;
      return { mode, sensitivity, highPass, ...changes };
    });
  }

  edit(edit: Edit, changes: Partial<RecordedSettings> = {}): void {
    this.#revise(({ manifest }) => {
      const { duration } = manifest.source;
      const clips = edit(cutsOf(manifest)).map((cut) => {
        if (cut.start >= duration) throw new Error("there is no room for a cut there");
        return { ...cut, end: Math.min(cut.end, duration) };
      });
      return { manifest: { settings: { ...manifest.settings, ...changes }, clips } };
    });
  }

  /** `index` is the cut's place among those now on show. */
  editCut(index: number, edit: CutEdit): void {
    const cut = this.current?.result.manifest.clips[index];
    if (cut) this.edit(ofCut(cut, edit));
  }

  travel(way: "undo" | "redo"): void {
    const take = this.current;
    if (!take) return;
    this.#enqueue(take.file, async () => {
      const [from, to] = way === "undo" ? [take.earlier, take.undone] : [take.undone, take.earlier];
      const result = from.pop();
      if (!result) return;
      to.push(take.result);
      take.result = result;
    });
  }

  /** Stops what is running and what is waiting. Finished work stays. */
  cancel(): void {
    this.#running.abort();
    this.#running = new AbortController();
  }

  #revise(settingsFor: (result: SliceResult) => SliceSettings): void {
    const take = this.current;
    if (!take) return;
    this.#enqueue(take.file, async (signal) => {
      const asked = settingsFor(take.result);
      const { result } = await this.#run(take.id, take.file, signal, asked);
      if (asked.manifest) inheritReasons(result, take.result);
      const { settings, source } = result.manifest;
      if (settings.highPass) {
        take.filtered ??= await highPassed(take.samples, source.sampleRate, settings.highPass);
      }
      const earlier = [...take.earlier, take.result].slice(-MOST_UNDOS);
      Object.assign(take, { result, earlier, undone: [] });
    });
  }

  #run(take: number, file: File, signal: AbortSignal, settings?: SliceSettings) {
    const job = { take, file, settings: settings ?? {}, wantsSamples: !settings };
    const show = ({ stage = "opening", fraction = 0 }) => {
      find("slice-stage").textContent = `${file.name}: ${stage}`;
      find<HTMLProgressElement>("slice-progress").value = fraction;
    };
    show({});
    return this.#slicer.run(job, signal, show);
  }

  #enqueue(file: File, job: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.#running;
    this.#waiting++;
    find("slice-busy").hidden = false;
    this.#queue = this.#queue
      .then(() => job(signal))
      .finally(() => {
        find("slice-busy").hidden = --this.#waiting === 0;
        this.#onChange();
      })
      .catch((error) => {
        if (!signal.aborted) explain("slice-notices", file.name, error);
      });
  }
}

import { batch, computed, signal } from "@preact/signals";
import { reportError } from "../shell/notices.js";
import { type Cut, keyOf, overlap, type Span } from "./cuts.js";
import * as edits from "./edits.js";
import type { Take } from "./take.js";

const NEW_CUT_SECONDS = 0.3;

/** Where the user is in one take, and the commands that act there. */
export class Editor {
  readonly take: Take;
  /** Seconds: the place that was last clicked, where the next split or new cut goes. */
  readonly cursor = signal<number | undefined>();
  /** A place and not a number, so that the choice stays put when other cuts come and go. */
  readonly #place = signal<Span>({ start: 0, end: 0 });

  constructor(take: Take) {
    this.take = take;
  }

  readonly cuts = computed(() => this.take.cuts.value ?? []);

  readonly samples = computed(() => this.take.samples().value.value);

  readonly index = computed(() => {
    const [place, cuts] = [this.#place.value, this.cuts.value];
    const same = cuts.findIndex((cut) => keyOf(cut) === keyOf(place));
    if (same >= 0) return same;
    const overlaps = cuts.map((cut) => overlap(cut, place));
    return overlaps.indexOf(Math.max(...overlaps));
  });

  readonly chosen = computed<Cut | undefined>(() => this.cuts.value[this.index.value]);

  /** Past either end, it chooses the cut at that end. */
  choose(index: number): void {
    const cuts = this.cuts.value;
    const cut = cuts[Math.max(0, Math.min(index, cuts.length - 1))];
    if (cut) this.#place.value = cut;
  }

  /** With no span: at the cursor, or else after the chosen cut. */
  add(span?: Span): void {
    const chosen = this.chosen.value;
    const cursor = this.cursor.value;
    const from = cursor === undefined ? (chosen?.end ?? 0) : (this.#cutAt(cursor)?.end ?? cursor);
    const { start, end } = span ?? { start: from, end: from + NEW_CUT_SECONDS };
    this.#apply("Add a cut", (cuts) => edits.add(cuts, { start, end: this.#inTake(end) }));
  }

  /** At the cursor, or else in the middle of the chosen cut. */
  split(): void {
    const cursor = this.cursor.value;
    const cut = cursor === undefined ? this.chosen.value : this.#cutAt(cursor);
    this.#apply("Split a cut", (cuts) => {
      if (!cut) throw new Error("there is no cut at the cursor to split");
      return edits.split(cuts, cut, cursor ?? (cut.start + cut.end) / 2);
    });
  }

  merge(): void {
    const cut = this.chosen.value;
    if (!cut || cut === this.cuts.value.at(-1)) return;
    this.#apply("Merge two cuts", (cuts) => edits.mergeWithNext(cuts, cut));
  }

  remove(): void {
    const [cut, index] = [this.chosen.value, this.index.value];
    if (!cut) return;
    batch(() => {
      this.#apply("Delete a cut", (cuts) => edits.remove(cuts, cut));
      this.choose(index);
    });
  }

  /** It names its cut by place, so that it can never reach another. */
  resize(place: Span, edges: Partial<Span>, merge?: object): void {
    const cut = this.cuts.value.find((each) => keyOf(each) === keyOf(place));
    const end = edges.end && this.#inTake(edges.end);
    if (cut) this.#apply("Move a cut", (cuts) => edits.resize(cuts, cut, { ...edges, end }), merge);
  }

  setInPool(index: number, inPool: boolean): void {
    const cut = this.cuts.value[index];
    if (cut) this.#apply("Change the pool", (cuts) => edits.setInPool(cuts, cut, inPool));
  }

  /** Saves an edit, and chooses the cut that it made. */
  #apply(label: string, edit: (cuts: Cut[]) => Cut[], merge?: object): void {
    const before = this.take.cuts.value;
    if (!before) return;
    try {
      const clips = edit(before);
      const untouched = new Set(before);
      batch(() => {
        this.take.save(label, { clips }, { merge });
        this.#place.value = clips.find((cut) => !untouched.has(cut)) ?? this.#place.value;
        this.cursor.value = undefined;
      });
    } catch (error) {
      reportError(error, this.take.name);
    }
  }

  #cutAt(time: number): Cut | undefined {
    const all = [this.chosen.value, ...this.cuts.value];
    return all.find((cut) => cut && cut.start <= time && time <= cut.end);
  }

  #inTake(time: number): number {
    return Math.min(time, this.take.found.value?.source.duration ?? time);
  }
}

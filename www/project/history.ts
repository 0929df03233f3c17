import { computed, signal } from "@preact/signals";
import type { Content } from "./content.js";

/** Some files' contents, by path. A file that does not exist has none. */
export type Contents = Map<string, Content | undefined>;

interface Step {
  label: string;
  before: Contents;
  after: Contents;
}

const MOST_STEPS = 500;

export class History {
  readonly #done = signal<Step[]>([]);
  readonly #undone = signal<Step[]>([]);
  #mergeKey: unknown;
  readonly undoLabel = computed(() => this.#done.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.#undone.value.at(-1)?.label);

  record(step: Step, mergeKey?: unknown): void {
    const done = [...this.#done.peek()];
    const last = mergeKey !== undefined && mergeKey === this.#mergeKey ? done.pop() : undefined;
    done.push({
      label: step.label,
      before: new Map([...step.before, ...(last?.before ?? [])]),
      after: new Map([...(last?.after ?? []), ...step.after]),
    });
    this.#mergeKey = mergeKey;
    this.#done.value = done.slice(-MOST_STEPS);
    this.#undone.value = [];
  }

  touches(path: string): boolean {
    return [...this.#done.peek(), ...this.#undone.peek()].some(({ after }) => after.has(path));
  }

  undo(): Contents | undefined {
    return this.#move(this.#done, this.#undone)?.before;
  }

  redo(): Contents | undefined {
    return this.#move(this.#undone, this.#done)?.after;
  }

  #move(from: { value: Step[] }, to: { value: Step[] }): Step | undefined {
    const step = from.value.at(-1);
    if (!step) return undefined;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, step];
    this.#mergeKey = undefined;
    return step;
  }
}

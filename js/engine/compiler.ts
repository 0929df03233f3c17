import { type EventDescription, Score } from "../definitions/index.js";
import type { RawEngine, RawEvent, RawScore } from "../wasm/runtime.js";
import type { EventFiles } from "./assets.js";

/**
 * Compiles each event and score once, and lets go when its definition is collected.
 * @internal
 */
export class Compiler {
  /** The names of the parameters that they read. */
  readonly parametersRead = new Set<string>();
  readonly #events = new WeakMap<EventDescription, RawEvent>();
  readonly #scores = new WeakMap<Score, RawScore>();
  readonly #onHrtf: () => void;

  constructor(onHrtf: () => void) {
    this.#onHrtf = onHrtf;
  }

  event(raw: RawEngine, event: EventDescription): RawEvent {
    let compiled = this.#events.get(event);
    if (!compiled) {
      compiled = raw.compile(event);
      this.#events.set(event, compiled);
      this.#note(compiled);
    }
    return compiled;
  }

  score(raw: RawEngine, score: Score): RawScore {
    let compiled = this.#scores.get(score);
    if (!compiled) {
      compiled = raw.compileScore(score);
      this.#scores.set(score, compiled);
      for (const section of this.#sections(raw, score)) this.#note(section);
    }
    return compiled;
  }

  filesOf(raw: RawEngine, event: EventDescription | Score): EventFiles {
    const all = event instanceof Score ? this.#sections(raw, event) : [this.event(raw, event)];
    return { event, files: all.flatMap((each) => each.files()) };
  }

  /** Has the sounds of an event follow the one that replaces it. */
  replace(raw: RawEngine, old: EventDescription, next: EventDescription): void {
    const compiled = this.#events.get(old);
    if (!compiled) return;
    if (JSON.stringify(old) === JSON.stringify(next)) this.#events.set(next, compiled);
    else raw.retune(compiled, this.event(raw, next));
  }

  #sections(raw: RawEngine, score: Score): RawEvent[] {
    const compiled = this.score(raw, score);
    return Object.keys(score.sections).flatMap((_, index) => compiled.section(index) ?? []);
  }

  #note(compiled: RawEvent): void {
    for (const name of compiled.parameters()) this.parametersRead.add(name);
    if (compiled.usesHrtf()) this.#onHrtf();
  }
}

import { signal } from "@preact/signals";

type Work<Value> = (signal: AbortSignal) => Promise<Value>;

const attempt = signal(0);

/** Has all failed work that is still wanted start again. */
export function retryFailed(): void {
  attempt.value++;
}

/** Slow work, whose outcome a computed value or a component can follow. */
export class Task<Value> {
  readonly value = signal<Value | undefined>();
  readonly error = signal<unknown>();
  readonly done: Promise<Value>;
  readonly attempt = attempt.peek();
  readonly #running = new AbortController();

  constructor(work: Work<Value>) {
    this.done = Promise.resolve(this.#running.signal).then(work);
    this.done.then(
      (value) => {
        this.value.value = value;
      },
      (error) => {
        this.error.value = error;
      },
    );
  }

  get hasFailed(): boolean {
    return this.#running.signal.aborted || this.error.peek() !== undefined;
  }

  cancel(): void {
    if (this.value.peek() === undefined) this.#running.abort();
  }
}

/** Does the work for each key once, and keeps the `most` that were last asked for. */
export class Tasks<Value> {
  readonly #tasks = new Map<string, Task<Value>>();
  readonly #most: number;

  constructor(most = Infinity) {
    this.#most = most;
  }

  /** For what is derived: a failure stands until `retryFailed`. */
  follow(key: unknown, work: Work<Value>): Task<Value> {
    const now = attempt.value;
    return this.#get(key, work, (task) => task.attempt === now);
  }

  /** For what the user asks for: a failure is tried again. */
  run(key: unknown, work: Work<Value>): Task<Value> {
    return this.#get(key, work, () => false);
  }

  #get(key: unknown, work: Work<Value>, keepsFailure: (task: Task<Value>) => boolean) {
    const name = JSON.stringify(key);
    const known = this.#tasks.get(name);
    const task = known && (!known.hasFailed || keepsFailure(known)) ? known : new Task(work);
    this.#tasks.delete(name);
    this.#tasks.set(name, task);
    const [oldest = name] = this.#tasks.keys();
    if (this.#tasks.size > this.#most) this.#tasks.delete(oldest);
    return task;
  }
}

export function isCancelled(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

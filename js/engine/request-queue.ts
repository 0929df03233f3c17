/** What browsers open to one HTTP/1.1 server. More requests would only wait there, unseen. */
const CONNECTIONS = 6;
/** For HTTP/2 and 3, where requests share a connection and servers take about 100 at once. */
const SHARED_REQUESTS = 32;

/** After this many time-outs with no byte between, the requests that wait are not even tried. */
const MOST_TIME_OUTS = 2 * CONNECTIONS;

/** A request's place in a queue. */
export interface Turn {
  /** Resolves when the request may begin, or to true if the server has stopped answering. */
  readonly granted: Promise<boolean>;
  /** Call when bytes arrive, and when a wait for them times out. */
  note(hasAnswered: boolean): void;
  /** Goes ahead of those that nobody is waiting to hear. */
  hurry(): void;
  /** Call when the request is over, or no longer wanted. */
  leave(): void;
}

type Start = (isHopeless: boolean) => void;

/** Lets only as many requests begin as one server will really be sent. */
class RequestQueue {
  readonly #urgent = new Set<Start>();
  readonly #ordinary = new Set<Start>();
  readonly #running = new Set<Start>();
  #limit = CONNECTIONS;
  #timeOuts = 0;

  join(url: string): Turn {
    let start!: Start;
    const granted = new Promise<boolean>((resolve) => {
      start = resolve;
    });
    this.#ordinary.add(start);
    this.#advance();
    return {
      granted,
      note: (hasAnswered) => {
        this.#timeOuts = hasAnswered ? 0 : this.#timeOuts + 1;
        if (this.#timeOuts < MOST_TIME_OUTS) return;
        this.#timeOuts = 0;
        for (const waiting of this.#ordinary) waiting(true);
        this.#ordinary.clear();
      },
      hurry: () => {
        if (this.#ordinary.delete(start)) this.#urgent.add(start);
        this.#advance();
      },
      leave: () => {
        if (this.#running.delete(start) && sharedConnection(url)) this.#limit = SHARED_REQUESTS;
        for (const set of [this.#urgent, this.#ordinary]) set.delete(start);
        start(false);
        this.#advance();
      },
    };
  }

  #advance(): void {
    this.#startFrom(this.#urgent, this.#limit);
    // One is kept free, so that a play need not wait for a preload's large file.
    this.#startFrom(this.#ordinary, this.#limit - 1);
  }

  #startFrom(waiting: Set<Start>, limit: number): void {
    for (const start of waiting) {
      if (this.#running.size >= limit) return;
      waiting.delete(start);
      this.#running.add(start);
      start(false);
    }
  }
}

/** Another origin tells this only with a Timing-Allow-Origin header. */
function sharedConnection(url: string): boolean {
  const entries = performance.getEntriesByName(url) as PerformanceResourceTiming[];
  return entries.some(({ nextHopProtocol }) => /^h[23]/.test(nextHopProtocol));
}

/** By origin. They are shared by all engines, as the browser's connections are. */
const queues = new Map<string, RequestQueue>();

export function joinQueue(url: string): Turn {
  const origin = /^https?:\/\/[^/]*/.exec(url)?.[0] ?? "";
  const queue = queues.get(origin) ?? new RequestQueue();
  queues.set(origin, queue);
  return queue.join(url);
}

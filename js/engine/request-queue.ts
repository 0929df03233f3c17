/** What browsers open to one HTTP/1.1 server. More requests would only wait there, unseen. */
const CONNECTIONS = 6;
/** For HTTP/2 and 3, where requests share a connection and servers take about 100 at once. */
const SHARED_REQUESTS = 32;

/** A request's place in a queue. */
export interface Turn {
  /** Resolves when the request may begin. */
  readonly granted: Promise<void>;
  /** Goes ahead of those that nobody is waiting to hear. */
  hurry(): void;
  /** Call when the request is over, or no longer wanted. */
  leave(): void;
}

type Start = () => void;

/** Lets only as many requests begin as one server will really be sent. */
class RequestQueue {
  readonly #urgent = new Set<Start>();
  readonly #ordinary = new Set<Start>();
  readonly #running = new Set<Start>();
  #limit = CONNECTIONS;

  join(url: string): Turn {
    let start!: Start;
    const granted = new Promise<void>((resolve) => {
      start = resolve;
    });
    this.#ordinary.add(start);
    this.#advance();
    return {
      granted,
      hurry: () => {
        if (this.#ordinary.delete(start)) this.#urgent.add(start);
        this.#advance();
      },
      leave: () => {
        if (this.#running.delete(start) && sharedConnection(url)) this.#limit = SHARED_REQUESTS;
        for (const set of [this.#urgent, this.#ordinary]) set.delete(start);
        start();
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
      start();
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

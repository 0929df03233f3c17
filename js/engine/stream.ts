export interface StreamOptions {
  /** Tried in order. */
  urls: string[];
  loop: boolean;
  offset: number;
  /** Seconds to wait for a URL to answer, or to go on once it has run dry. */
  timeout: number;
  onEnd(): void;
  onFailure(): void;
}

// Browsers refuse rates outside these.
const SLOWEST = 1 / 16;
const FASTEST = 16;

/**
 * A media element as a source. Rust connects `node`, and says when to play.
 * @internal
 */
export class Stream {
  readonly node: AudioNode;
  readonly #element = new Audio();
  readonly #closed = new AbortController();
  #wanted = false;
  #playTimer: ReturnType<typeof setTimeout> | undefined;
  #pauseTimer: ReturnType<typeof setTimeout> | undefined;
  #loadTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    context: AudioContext,
    { urls, loop, offset, timeout, onEnd, onFailure }: StreamOptions,
  ) {
    const element = this.#element;
    const { signal } = this.#closed;
    // Without CORS, a file from another origin would reach the graph as silence.
    Object.assign(element, {
      crossOrigin: "anonymous",
      loop,
      preload: "auto",
      preservesPitch: false,
    });
    this.node = context.createMediaElementSource(element);

    let place = offset;
    const stopWaiting = () => clearTimeout(this.#loadTimer);
    const wait = () => {
      stopWaiting();
      this.#loadTimer = setTimeout(tryNext, Math.min(timeout * 1000, 2 ** 31 - 1));
    };
    const tryNext = () => {
      stopWaiting();
      const url = urls.shift();
      if (url === undefined) return onFailure();
      // A URL that fails part-way hands its place to the next.
      place = element.currentTime || place;
      wait();
      element.src = url;
      this.#obey();
    };
    const isStarved = () => !element.paused && element.readyState < element.HAVE_FUTURE_DATA;
    const onLoaded = () => {
      if (element.paused) stopWaiting();
      if (place > 0) element.currentTime = loop ? place % element.duration : place;
    };
    element.addEventListener("error", tryNext, { signal });
    element.addEventListener("loadedmetadata", onLoaded, { signal });
    element.addEventListener("waiting", wait, { signal });
    element.addEventListener("progress", () => isStarved() && wait(), { signal });
    element.addEventListener("canplay", stopWaiting, { signal });
    element.addEventListener("ended", onEnd, { signal });
    // Safari lets an element start only inside a gesture, even when the context is running.
    for (const type of ["click", "touchend", "keydown"]) {
      addEventListener(type, () => this.#obey(), { capture: true, signal });
    }
    tryNext();
  }

  /** False while the element is refused, loading or starved. */
  get sounding(): boolean {
    const element = this.#element;
    return !element.paused && element.readyState >= element.HAVE_FUTURE_DATA;
  }

  play(delay: number): void {
    clearTimeout(this.#playTimer);
    clearTimeout(this.#pauseTimer);
    this.#playTimer = setTimeout(() => this.#want(true), delay * 1000);
  }

  pause(delay: number): void {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => {
      clearTimeout(this.#playTimer);
      this.#want(false);
    }, delay * 1000);
  }

  setRate(rate: number): void {
    const element = this.#element;
    element.defaultPlaybackRate = Math.min(Math.max(rate, SLOWEST), FASTEST);
    element.playbackRate = element.defaultPlaybackRate;
  }

  close(): void {
    this.#closed.abort();
    for (const timer of [this.#playTimer, this.#pauseTimer, this.#loadTimer]) clearTimeout(timer);
    this.node.disconnect();
    // This is what ends the download.
    this.#element.removeAttribute("src");
    this.#element.load();
  }

  #want(playing: boolean): void {
    this.#wanted = playing;
    this.#obey();
  }

  #obey(): void {
    if (!this.#wanted) this.#element.pause();
    // A bad file is reported by the "error" event, and a refusal is retried at the next gesture.
    else if (!this.#element.ended) this.#element.play().catch(() => {});
  }
}

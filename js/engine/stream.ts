import { after, type Download } from "./download.js";
import { type MediaPlayer, onMediaGesture, returnPlayer, takePlayer } from "./media-players.js";
import type { Network } from "./network.js";
import { shortUrl } from "./urls.js";

/** @internal */
export interface StreamOptions {
  /** Tried in order. */
  urls: string[];
  loop: boolean;
  offset: number;
  /** Its timeout is for a URL to answer, or to go on once it has run dry. */
  network: Network;
  warn(message: string): void;
  onEnd(): void;
  onFailure(): void;
}

// Browsers refuse rates outside these.
const SLOWEST = 1 / 16;
const FASTEST = 16;
/** Seconds by which a seek may miss, as it does in a file with no index. */
const SEEK_ERROR = 0.25;
/** The time constant with which it is shut for a seek, and opened again. */
const GATE = 0.004;

type Timer = ReturnType<typeof setTimeout> | undefined;

/**
 * A media element as a source. Rust connects `node`, and says when to play.
 * @internal
 */
export class Stream {
  /** Shut during a seek, when WebKit lets out the start of the file. */
  readonly node: GainNode;
  readonly #context: AudioContext;
  readonly #options: StreamOptions;
  readonly #player: MediaPlayer;
  readonly #element: HTMLAudioElement;
  readonly #closed = new AbortController();
  #url = "";
  /** Seconds into the file that the element must reach before it plays; 0 once it is there. */
  #place: number;
  /** The whole of the present URL, for a server that cannot seek. */
  #download: Download | undefined;
  /** Where it was last asked to be, counting each time round, until it is there. */
  #asked: number | undefined;
  /** What `played` is ahead of the element's time, and that time when it was last read. */
  #laps = 0;
  #lastTime = 0;
  #wanted = false;
  #refused = false;
  #playTimer: Timer;
  #pauseTimer: Timer;
  #loadTimer: Timer;
  #seekTimer: Timer;
  #rateTimers: Timer[] = [];

  constructor(context: AudioContext, options: StreamOptions) {
    this.#context = context;
    this.#options = options;
    this.#place = options.offset;
    this.#asked = options.offset;
    this.#player = takePlayer(context);
    this.node = context.createGain();
    this.#player.node.connect(this.node);
    const element = Object.assign(this.#player.element, {
      // Without CORS, a file from another origin would reach the graph as silence.
      crossOrigin: "anonymous",
      loop: options.loop,
      preload: "auto",
      preservesPitch: false,
      // Its name in Safari before 17.2.
      webkitPreservesPitch: false,
    });
    this.#element = element;

    const { signal } = this.#closed;
    const on = (type: string, listener: () => void) =>
      element.addEventListener(type, listener, { signal });
    const isStarved = () => !element.paused && element.readyState < element.HAVE_FUTURE_DATA;
    // WebKit calls every file seekable, and then fails in the seek.
    const isSeeking = () => this.#place > 0 && element.duration > 0;
    on("error", () => {
      if (isSeeking()) this.#downloadTo("start part-way");
      // WebKitGTK also seeks in order to loop.
      else if (/range request/.test(element.error?.message ?? "")) this.#downloadTo("loop");
      // A media element makes its own requests, without the game's headers.
      else if (options.network.fetch) this.#downloadWhole();
      else this.#tryNext();
    });
    on("timeupdate", () => this.played);
    on("loadedmetadata", () => this.#seek());
    on("seeked", () => this.#checkPlace());
    on("waiting", () => this.#wait());
    on("progress", () => isStarved() && this.#wait());
    on("canplay", () => clearTimeout(this.#loadTimer));
    on("ended", options.onEnd);
    onMediaGesture(() => this.#obey(), signal);
    this.#tryNext();
  }

  /** False while the browser refuses to play it until the next gesture. */
  get sounding(): boolean {
    return !this.#refused;
  }

  get duration(): number {
    return this.#element.duration;
  }

  /** Seconds into the file, counting each time round. */
  get played(): number {
    if (this.#asked !== undefined) return this.#asked;
    const { currentTime, duration, loop } = this.#element;
    if (loop && currentTime < this.#lastTime - duration / 2) this.#laps += duration;
    this.#lastTime = currentTime;
    return this.#laps + currentTime;
  }

  seek(place: number): void {
    this.#asked = place;
    this.node.gain.setTargetAtTime(0, this.#context.currentTime, GATE);
    clearTimeout(this.#seekTimer);
    this.#seekTimer = after(8 * GATE, () => {
      this.#seekTimer = undefined;
      this.#place = place;
      this.#obey();
      if (this.#element.readyState > 0) this.#seek();
    });
  }

  play(delay: number): void {
    clearTimeout(this.#playTimer);
    clearTimeout(this.#pauseTimer);
    this.#playTimer = after(delay, () => this.#want(true));
  }

  pause(delay: number): void {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = after(delay, () => {
      clearTimeout(this.#playTimer);
      this.#want(false);
    });
  }

  /** With no delay, it also calls off the changes that are still to come. */
  setRate(rate: number, delay: number): void {
    if (delay > 0) {
      this.#rateTimers.push(after(delay, () => this.#applyRate(rate)));
    } else {
      for (const timer of this.#rateTimers.splice(0)) clearTimeout(timer);
      this.#applyRate(rate);
    }
  }

  #applyRate(rate: number): void {
    const element = this.#element;
    element.defaultPlaybackRate = Math.min(Math.max(rate, SLOWEST), FASTEST);
    element.playbackRate = element.defaultPlaybackRate;
    if (rate !== 1 && navigator.vendor.startsWith("Apple")) {
      this.#warn("may not follow its pitch or rate in Safari. Without stream: true, it would");
    }
  }

  close(): void {
    this.#closed.abort();
    const timers = [this.#playTimer, this.#pauseTimer, this.#loadTimer, this.#seekTimer];
    for (const timer of [...timers, ...this.#rateTimers]) clearTimeout(timer);
    this.#dropDownload();
    this.node.disconnect();
    returnPlayer(this.#context, this.#player);
  }

  #tryNext(): void {
    clearTimeout(this.#loadTimer);
    this.#dropDownload();
    const url = this.#options.urls.shift();
    if (url === undefined) {
      this.#options.onFailure();
      return;
    }
    this.#url = url;
    // A URL that fails part-way hands its place to the next, unless it is a live broadcast.
    this.#asked ??= this.played;
    if (this.#element.duration < Infinity) this.#place ||= this.#element.currentTime;
    this.#load(url);
  }

  #load(source: string): void {
    this.#wait();
    if (this.#place > 0) this.node.gain.setValueAtTime(0, this.#context.currentTime);
    this.#element.src = source;
    this.#obey();
  }

  #wait(): void {
    clearTimeout(this.#loadTimer);
    this.#loadTimer = after(this.#options.network.timeout, () => this.#tryNext());
  }

  #seek(): void {
    const element = this.#element;
    const { duration, seekable } = element;
    this.#place = element.loop ? this.#place % duration || 0 : this.#place;
    if (this.#place >= duration) {
      clearTimeout(this.#loadTimer);
      this.#options.onEnd();
    } else if (this.#place === 0) {
      if (element.currentTime > 0) element.currentTime = 0;
      this.#arrive();
    } else if (seekable.length > 0 && seekable.end(seekable.length - 1) >= this.#place) {
      element.currentTime = this.#place;
    } else {
      this.#downloadTo("start part-way");
    }
  }

  /** A seek that the server cannot serve may raise no error, and only land somewhere else. */
  #checkPlace(): void {
    if (this.#place === 0) return;
    if (Math.abs(this.#element.currentTime - this.#place) > SEEK_ERROR)
      this.#downloadTo("start part-way");
    else this.#arrive();
  }

  #arrive(): void {
    if (this.#element.paused) clearTimeout(this.#loadTimer);
    if (!this.#seekTimer) {
      this.#laps = (this.#asked ?? 0) - this.#place;
      [this.#lastTime, this.#asked] = [this.#place, undefined];
      this.node.gain.setTargetAtTime(1, this.#context.currentTime, GATE);
    }
    this.#place = 0;
    this.#obey();
  }

  #downloadTo(purpose: "start part-way" | "loop"): void {
    this.#warn(`must be downloaded whole to ${purpose}: its server takes no range requests`);
    this.#downloadWhole();
  }

  #downloadWhole(): void {
    if (this.#download) {
      this.#tryNext();
      return;
    }
    clearTimeout(this.#loadTimer);
    this.#element.removeAttribute("src");
    this.#element.load();
    const download = this.#options.network.download(this.#url);
    this.#download = download;
    download.hurry();
    const isCurrent = () => this.#download === download;
    download.bytes.then(
      (bytes) => isCurrent() && this.#load(URL.createObjectURL(new Blob([bytes]))),
      () => isCurrent() && this.#tryNext(),
    );
  }

  #dropDownload(): void {
    if (!this.#download) return;
    this.#download.abort();
    this.#download = undefined;
    URL.revokeObjectURL(this.#element.src);
  }

  #want(playing: boolean): void {
    this.#wanted = playing;
    this.#obey();
  }

  #obey(): void {
    const element = this.#element;
    if (!this.#wanted || this.#place > 0) element.pause();
    else if (!element.ended) {
      this.#refused = false;
      // Any other failure is reported by the "error" event.
      element.play().catch(({ name }) => {
        if (name !== "NotAllowedError") return;
        this.#refused = true;
        this.#warn("waits for the next click or key, because the browser refused to play it");
      });
    }
  }

  #warn(problem: string): void {
    this.#options.warn(`The stream ${shortUrl(this.#url)} ${problem}`);
  }
}

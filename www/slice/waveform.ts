import WaveSurfer from "wavesurfer.js";
import Regions, { type Region } from "wavesurfer.js/plugins/regions";
import Spectrogram from "wavesurfer.js/plugins/spectrogram";
import Timeline from "wavesurfer.js/plugins/timeline";
import { el } from "../shared/dom.js";
import { median } from "../shared/median.js";
import { SHORTEST_CUT } from "./edits.js";
import { samplesToDraw, type Take } from "./takes.js";

export interface WaveformEvents {
  pick(index: number): void;
  resize(index: number, start: number, end: number): void;
  draw(start: number, end: number): void;
  zoom(amount: number): void;
}

const COLOURS = { chosen: "#f5924a40", inPool: "#45c9b524", spare: "#9da5b41c" };
const MOST_PIXELS_A_SECOND = 4000;
/** A take with more cuts than this opens zoomed in, or they would hide its waveform. */
const MOST_CUTS_IN_VIEW = 20;
/** With less room than this for each cut, their edges and numbers would hide everything else. */
const FEWEST_PIXELS_A_CUT = 20;
const ZOOM_A_WHEEL_PIXEL = 0.0008;
const RULER_HEIGHT = 18;

/** A take's waveform over its spectrogram, with the cuts drawn across both. */
export class Waveform {
  readonly take: Take;
  /** Seconds: where the next split or new cut goes. */
  cursor = 0;
  readonly #surfer: WaveSurfer;
  readonly #regions = Regions.create();
  #drawn: Float32Array;
  #cuts: Region[] = [];
  #chosen = 0;
  #zoom = 0;
  #ready = false;

  constructor(container: HTMLElement, take: Take, on: WaveformEvents) {
    this.take = take;
    this.#drawn = samplesToDraw(take);
    const { duration } = take.result.manifest.source;
    const height = Math.round(Math.min(180, Math.max(80, 0.25 * innerHeight - 70)));
    container.style.minHeight = `${2 * height + RULER_HEIGHT}px`;
    const spectrogram = Spectrogram.create({
      height,
      fftSamples: 512,
      labels: false,
      colorMap: "roseus",
      gainDB: 25,
      rangeDB: 75,
      // Only what is in view is computed, once that is less than the whole.
      rendering: duration > 60 ? "windowed" : "full",
      useWebWorker: true,
    });
    const timeline = Timeline.create({
      height: RULER_HEIGHT,
      timeInterval: duration < 15 ? 0.5 : undefined,
      secondaryLabelSpacing: 1,
      secondaryLabelOpacity: 1,
      style: { color: "#9da5b4" },
    });
    this.#surfer = WaveSurfer.create({
      container,
      peaks: [this.#drawn],
      duration,
      height,
      normalize: true,
      waveColor: "#d5dae3",
      progressColor: "#d5dae3",
      cursorColor: "#fff",
      autoCenter: false,
      autoScroll: false,
      plugins: [spectrogram, timeline, this.#regions],
    });
    this.#surfer.once("ready", () => {
      this.#ready = true;
      const crowding = Math.max(
        take.result.manifest.clips.length / MOST_CUTS_IN_VIEW,
        (2 * FEWEST_PIXELS_A_CUT) / this.#pixelsACut(),
      );
      on.zoom(this.zoom(crowding > 1 ? Math.log(crowding) / Math.log(this.#mostZoom()) : 0));
    });
    this.#surfer.on("ready", () => this.show(this.#chosen));
    this.#surfer.on("resize", () => this.zoom(this.#zoom, 0));
    this.#surfer.on("redraw", () => {
      container.classList.toggle("crowded", this.#pixelsACut() < FEWEST_PIXELS_A_CUT);
    });
    container.onwheel = (event) => {
      if (event.shiftKey || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
      event.preventDefault();
      const x = event.clientX - container.getBoundingClientRect().left;
      on.zoom(this.zoom(this.#zoom - ZOOM_A_WHEEL_PIXEL * event.deltaY, x));
    };
    this.#surfer.on("interaction", (time) => {
      this.cursor = time;
    });
    this.#regions.enableDragSelection({ color: COLOURS.chosen });
    this.#regions.on("region-created", ({ id, start, end }) => {
      if (!id.startsWith("cut-")) on.draw(start, end);
    });
    this.#regions.on("region-clicked", (region) => on.pick(this.#cuts.indexOf(region)));
    this.#regions.on("region-updated", (region) => {
      const index = this.#cuts.indexOf(region);
      if (index >= 0) on.resize(index, region.start, region.end);
    });
  }

  /** Draws the take's cuts afresh. */
  show(chosen: number): void {
    this.#chosen = chosen;
    if (!this.#ready) return;
    if (this.#drawn !== samplesToDraw(this.take)) {
      this.#drawn = samplesToDraw(this.take);
      this.#surfer.load("", [this.#drawn], this.#surfer.getDuration());
    }
    this.#regions.clearRegions();
    this.#cuts = this.take.result.manifest.clips.map(({ start, end }, index) =>
      this.#regions.addRegion({
        ...{ id: `cut-${index + 1}`, start, end, drag: false, minLength: SHORTEST_CUT },
        content: el("span", {}, `${index + 1}`),
        avoidOverlapping: false,
      }),
    );
    this.choose(chosen);
  }

  choose(chosen: number): void {
    this.#chosen = chosen;
    this.#cuts.forEach((region, index) => {
      const inPool = this.take.result.manifest.clips[index]?.inPool;
      const kind = index === chosen ? "chosen" : inPool ? "inPool" : "spare";
      region.setOptions({ color: COLOURS[kind] });
    });
  }

  /** Scrolls to the chosen cut, if it is out of view. */
  reveal(): void {
    const { start = 0 } = this.#cuts[this.#chosen] ?? {};
    const scale = this.#surfer.getWrapper().clientWidth / this.#surfer.getDuration();
    const [left, width] = [start * scale - this.#surfer.getScroll(), this.#surfer.getWidth()];
    if (left < 0 || left > 0.9 * width) this.#surfer.setScroll(start * scale - width / 4);
  }

  /**
   * From 0, the whole take, to 1, the closest; returns the amount used. What is `x` pixels from the
   * left stays there, or else the chosen cut stays in view.
   */
  zoom(amount: number, x?: number): number {
    const surfer = this.#surfer;
    if (!this.#ready || surfer.getWidth() <= 0) return this.#zoom;
    const place = (surfer.getScroll() + (x ?? 0)) / surfer.getWrapper().clientWidth;
    this.#zoom = Math.max(0, Math.min(amount, 1));
    const width = surfer.getWidth() * this.#mostZoom() ** this.#zoom;
    // Never 0 for "fit", at which a long take's spectrogram keeps a scale of its own. Half a pixel
    // less keeps rounding from adding a scroll bar.
    surfer.zoom((width - 0.5) / surfer.getDuration());
    if (x === undefined) this.reveal();
    else surfer.setScroll(place * width - x);
    return this.#zoom;
  }

  clearCursor(): void {
    this.cursor = 0;
    this.#surfer.setTime(0);
  }

  /** From one cut to the next, as a median: a take may be mostly pauses between runs of hits. */
  #pixelsACut(): number {
    const { clips, source } = this.take.result.manifest;
    const gaps = clips.slice(1).map(({ start }, at) => start - (clips[at]?.start ?? 0));
    const gap = gaps.length > 0 ? median(gaps) : Infinity;
    return (gap / source.duration) * this.#surfer.getWrapper().clientWidth;
  }

  #mostZoom(): number {
    const whole = this.#surfer.getWidth() / this.#surfer.getDuration();
    return Math.max(1, Math.min(MOST_PIXELS_A_SECOND / whole, 200));
  }

  dispose(): void {
    this.#surfer.destroy();
  }
}

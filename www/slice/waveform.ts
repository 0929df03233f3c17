import { signal } from "@preact/signals";
import WaveSurfer from "wavesurfer.js";
import Spectrogram from "wavesurfer.js/plugins/spectrogram";
import Timeline from "wavesurfer.js/plugins/timeline";
import { median } from "../shared/median.js";
import type { Editor } from "./editor.js";
import { Regions } from "./regions.js";

const MOST_PIXELS_A_SECOND = 4000;
/** A take with more cuts than this opens zoomed in, or they would hide its waveform. */
const MOST_CUTS_IN_VIEW = 20;
/** With less room than this for each cut, their edges and numbers would hide everything else. */
const FEWEST_PIXELS_A_CUT = 20;
const RULER_HEIGHT = 18;
const TRACK_HEIGHT = Math.round(Math.min(180, Math.max(80, 0.25 * innerHeight - 70)));
export const WAVEFORM_HEIGHT = 2 * TRACK_HEIGHT + RULER_HEIGHT;

interface Sound {
  samples: Float32Array;
  duration: number;
}

/** A take's waveform over its spectrogram, with an editor's cuts drawn across both. */
export class Waveform {
  /** From 0, the whole take, to 1, the closest. */
  readonly zoom = signal(0);
  readonly isCrowded = signal(false);
  readonly #isReady = signal(false);
  readonly #editor: Editor;
  readonly #surfer: WaveSurfer;
  readonly #regions = new Regions();
  #samples: Float32Array;

  constructor(container: HTMLElement, editor: Editor, sound: Sound, pick: (index: number) => void) {
    const { samples, duration } = sound;
    this.#editor = editor;
    this.#samples = samples;
    this.#surfer = WaveSurfer.create({
      container,
      peaks: [samples],
      duration,
      height: TRACK_HEIGHT,
      normalize: true,
      waveColor: "#d5dae3",
      progressColor: "#d5dae3",
      cursorColor: "#fff",
      autoCenter: false,
      autoScroll: false,
      plugins: [spectrogram(duration), ruler(duration), this.#regions.plugin],
    });
    this.#surfer.once("ready", () => {
      this.#isReady.value = true;
      const crowding = Math.max(
        editor.cuts.value.length / MOST_CUTS_IN_VIEW,
        (2 * FEWEST_PIXELS_A_CUT) / this.#pixelsACut(),
      );
      this.zoomTo(crowding > 1 ? Math.log(crowding) / Math.log(this.#mostZoom()) : 0);
    });
    this.#surfer.on("resize", () => this.zoomTo(this.zoom.value, 0));
    this.#surfer.on("redraw", () => {
      this.isCrowded.value = this.#pixelsACut() < FEWEST_PIXELS_A_CUT;
    });
    this.#surfer.on("interaction", (time) => {
      editor.cursor.value = time;
    });
    this.#regions.listen({
      pick,
      draw: (span) => editor.add(span),
      resize: (cut, edges) => editor.resize(cut, edges),
    });
  }

  /** Run it as an effect. */
  showCuts(): void {
    const { cuts, index, cursor } = this.#editor;
    if (!this.#isReady.value) return;
    this.#regions.show(cuts.value, index.value);
    this.#surfer.setTime(cursor.value ?? 0);
  }

  showSamples(samples: Float32Array): void {
    if (samples === this.#samples) return;
    this.#samples = samples;
    // A load is rejected when the next one, or the end of the waveform, overtakes it.
    this.#surfer.load("", [samples], this.#surfer.getDuration()).catch(() => {});
  }

  /** Scrolls to the chosen cut, if it is out of view. */
  reveal(): void {
    const { start = 0, end = 0 } = this.#editor.chosen.peek() ?? {};
    const scale = this.#surfer.getWrapper().clientWidth / this.#surfer.getDuration();
    const [left, width] = [this.#surfer.getScroll(), this.#surfer.getWidth()];
    if (end * scale < left || start * scale > left + 0.9 * width) {
      this.#surfer.setScroll(start * scale - width / 4);
    }
  }

  /** What is `x` pixels from the left stays there, or else the chosen cut stays in view. */
  zoomTo(amount: number, x?: number): void {
    const surfer = this.#surfer;
    if (!this.#isReady.value || surfer.getWidth() <= 0) return;
    const place = (surfer.getScroll() + (x ?? 0)) / surfer.getWrapper().clientWidth;
    this.zoom.value = Math.max(0, Math.min(amount, 1));
    const width = surfer.getWidth() * this.#mostZoom() ** this.zoom.value;
    // Never 0 for "fit", at which a long take's spectrogram keeps a scale of its own. Half a pixel
    // less keeps rounding from adding a scroll bar.
    surfer.zoom((width - 0.5) / surfer.getDuration());
    if (x === undefined) this.reveal();
    else surfer.setScroll(place * width - x);
  }

  dispose(): void {
    this.#isReady.value = false;
    this.#surfer.destroy();
  }

  /** From one cut to the next, as a median: a take may be mostly pauses between runs of hits. */
  #pixelsACut(): number {
    const cuts = this.#editor.cuts.peek();
    const gaps = cuts.slice(1).map(({ start }, at) => start - (cuts[at]?.start ?? 0));
    const gap = gaps.length > 0 ? median(gaps) : Infinity;
    return (gap / this.#surfer.getDuration()) * this.#surfer.getWrapper().clientWidth;
  }

  #mostZoom(): number {
    const whole = this.#surfer.getWidth() / this.#surfer.getDuration();
    return Math.max(1, Math.min(MOST_PIXELS_A_SECOND / whole, 200));
  }
}

function spectrogram(duration: number) {
  return Spectrogram.create({
    height: TRACK_HEIGHT,
    fftSamples: 512,
    labels: false,
    colorMap: "roseus",
    gainDB: 25,
    rangeDB: 75,
    // Only what is in view is computed, once that is less than the whole.
    rendering: duration > 60 ? "windowed" : "full",
    useWebWorker: true,
  });
}

function ruler(duration: number) {
  return Timeline.create({
    height: RULER_HEIGHT,
    timeInterval: duration < 15 ? 0.5 : undefined,
    secondaryLabelSpacing: 1,
    secondaryLabelOpacity: 1,
    style: { color: "#9da5b4" },
  });
}

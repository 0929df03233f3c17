import { render } from "preact";
import type { AudioEngine } from "../engine/engine.js";
import { Buses } from "./buses.js";
import { Panel } from "./panel.js";
import { PlayLog } from "./play-log.js";
import { STYLE } from "./style.js";
import { readParameters, readVoices } from "./voices.js";

const REDRAW_MS = 100;
/** A click on it must not fire the game's gun. Releases pass, so no drag of the game's is left stuck. */
const KEPT_FROM_GAME = ["pointerdown", "mousedown", "touchstart", "click", "dblclick", "wheel"];

/** @internal */
export class Overlay {
  readonly #audio: AudioEngine;
  readonly #host: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #buses: Buses;
  readonly #log: PlayLog;
  #timer: ReturnType<typeof setInterval> | undefined;
  #isOpen: boolean;

  constructor(audio: AudioEngine, container: Element, side: string, isOpen: boolean) {
    this.#audio = audio;
    this.#isOpen = isOpen;
    this.#buses = new Buses(audio);
    this.#log = new PlayLog(audio.core);
    this.#host = container.ownerDocument.createElement("heelstrike-inspector");
    this.#host.dataset.side = side;
    // The game's styles cannot reach in, and a sheet made like this passes a strict page's policy.
    this.#root = this.#host.attachShadow({ mode: "open" });
    const sheet = new (container.ownerDocument.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    for (const type of KEPT_FROM_GAME) {
      this.#host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    // With the focus, a button would take the space bar and Enter from the game.
    this.#host.addEventListener("mousedown", (event) => event.preventDefault());
    container.append(this.#host);
    this.#timer = setInterval(() => this.#draw(), REDRAW_MS);
    this.#draw();
  }

  get open(): boolean {
    return this.#isOpen && this.#timer !== undefined;
  }

  set open(isOpen: boolean) {
    this.#isOpen = Boolean(isOpen);
    this.#draw();
  }

  dispose(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#buses.dispose();
    this.#log.dispose();
    render(null, this.#root);
    this.#host.remove();
  }

  #draw(): void {
    const audio = this.#audio;
    if (audio.core.disposed) this.dispose();
    if (this.#timer === undefined) return;
    const buses = this.#buses.read(this.#isOpen);
    const reading = this.#isOpen && {
      stats: audio.stats(),
      voices: readVoices(audio.core),
      parameters: readParameters(audio),
      listener: audio.core.raw?.listenerFromAbove() as [number, number, number, number],
      zones: [...audio.core.zones],
      log: this.#log,
      buses,
    };
    const toggle = () => {
      this.open = !this.open;
    };
    const act = (change: (buses: Buses) => void) => {
      change(this.#buses);
      this.#draw();
    };
    render(<Panel reading={reading} onToggle={toggle} act={act} />, this.#root);
  }
}

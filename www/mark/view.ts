import type { Contact, Markup } from "heelstrike";
import { analyzeContacts, type ContactAnalysis } from "heelstrike/mark";
import { choices, revealChoice, slider, toggle } from "../shared/controls.js";
import { el, find, setText } from "../shared/dom.js";
import { exampleFile, explain, forgetProblems, receivePicks } from "../shared/files.js";
import { sliced } from "../shared/pool.js";
import { guardUnsaved } from "../shared/unsaved.js";
import type { View } from "../shared/view.js";
import { Corrections } from "./corrections.js";
import { downloadMarkup, type Format, markupFileName } from "./markup-file.js";
import { Preview } from "./preview.js";
import { type LoadedRig, RigFiles } from "./rig-files.js";
import type { Up } from "./showroom.js";
import { snippet } from "./snippet.js";
import { Timeline } from "./timeline.js";
import html from "./view.html?raw";

/** The slider's last stop means no cap. */
const UNCAPPED = 65;
const EXAMPLE = "hiker.glb";
/** More clips than this are listed down the side, with the gaits first. */
const MOST_CLIPS_IN_A_ROW = 6;
const GAIT = /^(.*\|)?(idle|sneak|walk|jog|run|sprint)/i;
const AUDIBLE_ERROR_MS = 10;

export async function mount(root: HTMLElement): Promise<View> {
  root.innerHTML = html;
  const view = new MarkView(root);
  await view.openExample();
  return view;
}

class MarkView implements View {
  readonly #scrubber = find<HTMLInputElement>("mark-phase");
  readonly #format = find<HTMLSelectElement>("mark-format");
  readonly #upAxis = find<HTMLSelectElement>("mark-up");
  readonly #code = find<HTMLTextAreaElement>("mark-code");
  readonly #preview = new Preview(() => this.#showFrame());
  readonly #timeline = new Timeline({
    change: (contacts) => this.#setContacts(contacts),
    scrub: (phase) => this.#scrub(phase),
  });
  readonly #rigFiles = new RigFiles();
  readonly #corrections = new Corrections();
  #shown = false;
  #files: File[] = [];
  #up: Up = "y";
  #analysis: ContactAnalysis | undefined;
  #markup: Markup = { clips: {} };
  #clip = "";
  #latestOpening = 0;

  constructor(root: HTMLElement) {
    const preview = this.#preview;
    receivePicks(root, (files) => this.open(files));
    guardUnsaved(() => this.#corrections.unsaved.size > 0);
    sliced.onChange = () => this.#followPool();
    find("mark-example").onclick = () => this.openExample();
    const set = (key: "timeScale" | "fade" | "frameCap") => (value: number) =>
      preview.configure({ [key]: key === "frameCap" && value === UNCAPPED ? Infinity : value });
    slider("mark-speed", (scale) => `${scale.toFixed(2)}×`, set("timeScale"));
    slider("mark-fade", (seconds) => `${seconds.toFixed(1)} s`, set("fade"));
    slider("mark-cap", (cap) => (cap === UNCAPPED ? "none" : `${cap} fps`), set("frameCap"));
    toggle("mark-ahead", (lookAhead) => {
      preview.configure({ lookAhead });
      this.#showCode();
    });
    this.#scrubber.oninput = () => this.#scrub(this.#scrubber.valueAsNumber);
    this.#upAxis.onchange = () =>
      this.#measure(this.#files, (files) => this.#rigFiles.reload(files), this.#upAxis.value as Up);
    this.#format.onchange = () => this.#showCode();
    find("mark-pause").onclick = () => this.#setPaused(!preview.paused);
    find("mark-reset").onclick = () => {
      this.#setContacts(undefined);
      this.#showClip(this.#clip);
      // The button has just been disabled, which would drop the focus.
      find("mark-pause").focus();
    };
    const copy = find("mark-copy");
    copy.onclick = async () => {
      try {
        await navigator.clipboard.writeText(this.#code.value);
        copy.textContent = "Copied";
      } catch {
        // With no clipboard, as over plain HTTP, Ctrl+C is all that is left to do.
        this.#code.select();
      }
    };
    find("mark-download").onclick = () => {
      downloadMarkup(this.#markup, this.#format.value as Format, this.#files, this.#up);
      this.#corrections.unsaved.delete(this.#markup.source?.name);
    };
  }

  setShown(shown: boolean): void {
    this.#shown = shown;
    this.#preview.setShown(shown);
    this.#followPool();
    if (shown) revealChoice("mark-clip");
  }

  async openExample(): Promise<void> {
    try {
      await this.open([await exampleFile(EXAMPLE)]);
      this.#rigFiles.forget();
      find("mark-example").hidden = true;
    } catch (error) {
      explain("mark-notices", EXAMPLE, error);
    }
  }

  open(files: File[]): Promise<void> {
    return this.#measure(files, (given) => this.#rigFiles.load(given));
  }

  /** The rig on show is replaced only once the new one has loaded and been measured. */
  async #measure(
    given: File[],
    load: (files: File[]) => Promise<LoadedRig>,
    chosenUp?: Up,
  ): Promise<void> {
    const opening = ++this.#latestOpening;
    forgetProblems("mark-notices");
    find("mark-name").textContent = "Measuring…";
    try {
      const { rig, files } = await load(given);
      const up = chosenUp ?? (rig.name === this.#markup.source?.name ? this.#up : "y");
      const analysis = await analyzeContacts(rig.root, rig.clips, { name: rig.name, up });
      if (opening !== this.#latestOpening) return;
      this.#files = files;
      this.#up = up;
      this.#analysis = analysis;
      this.#markup = this.#corrections.appliedTo(analysis.markup);
      this.#preview.setRig(rig, this.#markup, analysis.feet, up);
      this.#listClips(analysis);
      if (!chosenUp) find("mark-example").hidden = false;
      this.#setPaused(false);
    } catch (error) {
      explain("mark-notices", given[0]?.name ?? "", error);
    } finally {
      this.#upAxis.value = this.#up;
      const name = this.#markup.source?.name ?? "";
      Object.assign(find("mark-name"), { textContent: name, title: name });
    }
  }

  #listClips({ clips }: ContactAnalysis): void {
    const stepping = clips.filter((clip) => clip.contacts.length > 0);
    const first = stepping.find(({ name }) => /walk/i.test(name)) ?? stepping[0] ?? clips[0];
    const names = clips.map(({ name }) => name);
    if (find("mark-clip").classList.toggle("list", names.length > MOST_CLIPS_IN_A_ROW)) {
      names.sort((a, b) => Number(GAIT.test(b)) - Number(GAIT.test(a)));
    }
    const check = choices("mark-clip", names, (index) => this.#showClip(names[index] ?? ""));
    check(names.indexOf(first?.name ?? ""));
    revealChoice("mark-clip");
    this.#showClip(first?.name ?? "");
  }

  #followPool(): void {
    if (!this.#shown) return;
    this.#preview.loadLatestPool();
    this.#showCode();
  }

  #measured() {
    return this.#analysis?.clips.find(({ name }) => name === this.#clip);
  }

  #showClip(name: string): void {
    this.#clip = name;
    this.#preview.play(name);
    const { curves = [], warnings = [] } = this.#measured() ?? {};
    this.#timeline.show(curves, this.#markup.clips[name]?.contacts ?? []);
    const notes = this.#analysis?.feet.length ? warnings : ["No feet were found: mark by hand."];
    find("mark-warnings").replaceChildren(...notes.map((note) => el("li", {}, note)));
    this.#showEdited();
    this.#showCode();
  }

  #setContacts(contacts: Contact[] | undefined): void {
    const measured = this.#analysis?.markup;
    if (!measured) return;
    this.#corrections.set(measured, this.#clip, contacts);
    this.#markup = this.#corrections.appliedTo(measured);
    this.#preview.setMarkup(this.#markup);
    this.#showEdited();
  }

  #showEdited(): void {
    const edited = this.#corrections.has(this.#markup, this.#clip);
    find<HTMLButtonElement>("mark-reset").disabled = !edited;
  }

  #scrub(phase: number): void {
    this.#setPaused(true);
    this.#preview.seek(phase);
    this.#showFrame();
  }

  #setPaused(paused: boolean): void {
    this.#preview.paused = paused;
    setText(find("mark-pause"), paused ? "Play" : "Pause");
  }

  #showFrame(): void {
    const { phase, timingError } = this.#preview;
    this.#scrubber.valueAsNumber = phase;
    this.#timeline.setPhase(phase);
    const stepping = !this.#preview.paused && this.#markup.clips[this.#clip]?.contacts.length;
    const waiting = stepping ? "measuring…" : "no steps";
    const error = find("mark-error");
    setText(error, timingError === undefined ? waiting : `${timingError.toFixed(1)} ms`);
    error.classList.toggle("audible", (timingError ?? 0) > AUDIBLE_ERROR_MS);
  }

  #showCode(): void {
    find("mark-copy").textContent = "Copy";
    const lookAhead = find<HTMLInputElement>("mark-ahead").checked;
    const file = markupFileName(this.#markup, this.#format.value as Format);
    this.#code.value = snippet(file, this.#clip, lookAhead);
  }
}

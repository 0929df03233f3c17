import type { Contact, Markup } from "heelstrike";
import { analyzeContacts, type ContactAnalysis, formatMarkup, loadRig } from "heelstrike/mark";
import { choices, slider, toggle } from "../shared/controls.js";
import { el, find, setText } from "../shared/dom.js";
import { download, exampleFile, explain, receiveFiles, stem } from "../shared/files.js";
import type { View } from "../shared/view.js";
import { Preview } from "./preview.js";
import { snippet } from "./snippet.js";
import { Timeline } from "./timeline.js";
import html from "./view.html?raw";

/** The slider's last stop means no cap. */
const UNCAPPED = 65;

export async function mount(root: HTMLElement): Promise<View> {
  root.innerHTML = html;
  const view = new MarkView(root);
  await view.open([await exampleFile("hiker.glb")]);
  return view;
}

class MarkView implements View {
  readonly #scrubber = find<HTMLInputElement>("mark-phase");
  readonly #format = find<HTMLSelectElement>("mark-format");
  readonly #code = find<HTMLTextAreaElement>("mark-code");
  readonly #preview = new Preview(() => this.#showFrame());
  readonly #timeline = new Timeline({
    change: (contacts) => this.#setContacts(contacts),
    scrub: (phase) => this.#scrub(phase),
  });
  #analysis: ContactAnalysis | undefined;
  #markup: Markup = { clips: {} };
  #clip = "";
  #latestOpening = 0;

  constructor(root: HTMLElement) {
    const preview = this.#preview;
    receiveFiles(root, (files) => this.open(files));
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
    this.#format.onchange = () => this.#showCode();
    find("mark-pause").onclick = () => this.#setPaused(!preview.paused);
    find("mark-reset").onclick = () => {
      this.#setContacts(this.#measured()?.contacts ?? []);
      this.#showClip(this.#clip);
    };
    find("mark-copy").onclick = () => {
      this.#code.select();
      navigator.clipboard?.writeText(this.#code.value).catch(() => this.#code.focus());
    };
    find("mark-download").onclick = () => {
      const format = this.#format.value as "js" | "ts" | "json";
      download(this.#fileName(), formatMarkup(this.#markup, { format }));
    };
  }

  setShown(shown: boolean): void {
    this.#preview.setShown(shown);
  }

  /** The rig on show is replaced only once the new one has loaded and been measured. */
  async open(files: File[]): Promise<void> {
    const opening = ++this.#latestOpening;
    find("mark-notices").replaceChildren();
    find("mark-name").textContent = "Measuring…";
    try {
      const rig = await loadRig(files, { textures: true });
      if (rig.clips.length === 0) {
        throw new Error("it has no animation: drop it together with its clip files");
      }
      const analysis = await analyzeContacts(rig.root, rig.clips, { name: rig.name });
      if (opening !== this.#latestOpening) return;
      this.#analysis = analysis;
      this.#markup = analysis.markup;
      this.#preview.setRig(rig, analysis);
      const { clips } = analysis;
      const stepping = clips.filter((clip) => clip.contacts.length > 0);
      const first = stepping.find(({ name }) => /walk/i.test(name)) ?? stepping[0] ?? clips[0];
      const names = clips.map(({ name }) => name);
      const check = choices("mark-clip", names, (index) => this.#showClip(names[index] ?? ""));
      check(names.indexOf(first?.name ?? ""));
      this.#showClip(first?.name ?? "");
      this.#setPaused(false);
      this.#showCode();
    } catch (error) {
      explain("mark-notices", files[0]?.name ?? "", error);
    } finally {
      find("mark-name").textContent = this.#markup.source?.name ?? "";
    }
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
  }

  #setContacts(contacts: Contact[]): void {
    const { clips } = this.#markup;
    const edited = { [this.#clip]: { ...clips[this.#clip], contacts } };
    this.#markup = { ...this.#markup, clips: { ...clips, ...edited } };
    this.#preview.setMarkup(this.#markup);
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
    const error = timingError === undefined ? "measuring…" : `${timingError.toFixed(1)} ms off`;
    setText(find("mark-error"), error);
  }

  #fileName(): string {
    return `${stem(this.#markup.source?.name ?? "rig")}.contacts.${this.#format.value}`;
  }

  #showCode(): void {
    this.#code.value = snippet(this.#fileName(), find<HTMLInputElement>("mark-ahead").checked);
  }
}

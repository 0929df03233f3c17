import type { RecordedSettings } from "heelstrike/slice";
import { choices, percent, revealChoice, slider } from "../shared/controls.js";
import { find } from "../shared/dom.js";
import { exampleFile, explain, forgetProblems, offer, receivePicks } from "../shared/files.js";
import { sliced } from "../shared/pool.js";
import { guardUnsaved } from "../shared/unsaved.js";
import type { View } from "../shared/view.js";
import { Audition } from "./audition.js";
import * as edits from "./edits.js";
import { chooseTile, focusTile, showSheet } from "./sheet.js";
import { showSummary } from "./summary.js";
import { Takes } from "./takes.js";
import html from "./view.html?raw";
import { Waveform } from "./waveform.js";
import { downloadZip } from "./zip.js";

/** The button that each key presses. */
const KEYS: Record<string, string> = {
  a: "add",
  s: "split",
  m: "merge",
  delete: "delete",
  backspace: "delete",
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
};

const RUMBLE_HZ = 60;

export async function mount(root: HTMLElement): Promise<View> {
  root.innerHTML = html;
  return new SliceView(root);
}

class SliceView implements View {
  readonly #root: HTMLElement;
  readonly #takes = new Takes(() => this.#show());
  readonly #audition = new Audition();
  readonly #sensitivity = slider("slice-sensitivity", percent);
  readonly #zoom = slider("slice-zoom", percent);
  readonly #start = find<HTMLInputElement>("slice-start");
  readonly #end = find<HTMLInputElement>("slice-end");
  readonly #mode = find<HTMLSelectElement>("slice-mode");
  readonly #rumble = find<HTMLInputElement>("slice-rumble");
  /** A field with half a number in it, which finished work must not overwrite. */
  #typedIn: HTMLInputElement | undefined;
  #waveform: Waveform | undefined;
  #chosen = 0;
  #walking = false;

  constructor(root: HTMLElement) {
    this.#root = root;
    const takes = this.#takes;
    receivePicks(root, (files) => this.open(files));
    guardUnsaved(() => takes.all.some(({ result, saved }) => result !== saved));
    const cursor = () => this.#waveform?.cursor ?? 0;
    const buttons = {
      example: () =>
        exampleFile("walk.wav").then(
          (file) => takes.open(file),
          (error) => explain("slice-notices", "walk.wav", error),
        ),
      cancel: () => takes.cancel(),
      close: () => this.#close(),
      add: () => this.#add(this.#freeTime(cursor())),
      split: () => takes.editCut(this.#chosen, edits.split(cursor())),
      merge: () => takes.editCut(this.#chosen, edits.mergeWithNext),
      delete: () => takes.editCut(this.#chosen, edits.remove),
      undo: () => takes.travel("undo"),
      redo: () => takes.travel("redo"),
      walk: () => this.#setWalking(!this.#walking),
      download: () => takes.settled().then(() => downloadZip(takes.all)),
    };
    for (const [name, press] of Object.entries(buttons)) find(`slice-${name}`).onclick = press;

    const { input } = this.#sensitivity;
    input.onchange = () => takes.findAgain({ sensitivity: input.valueAsNumber });
    this.#mode.onchange = () =>
      takes.findAgain({ mode: this.#mode.value as RecordedSettings["mode"] });
    this.#rumble.onchange = () =>
      takes.edit((cuts) => cuts, { highPass: this.#rumble.checked ? RUMBLE_HZ : null });
    this.#zoom.input.oninput = () => this.#waveform?.zoom(this.#zoom.input.valueAsNumber);
    for (const field of [this.#start, this.#end]) {
      field.oninput = () => {
        this.#typedIn = field;
      };
      field.onchange = () => {
        this.#typedIn = undefined;
        const resize = edits.resize(this.#start.valueAsNumber, this.#end.valueAsNumber);
        takes.editCut(this.#chosen, resize);
      };
    }
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  open(files: File[]): void {
    forgetProblems("slice-notices");
    for (const file of files) this.#takes.open(file);
  }

  setShown(shown: boolean): void {
    if (shown) this.#show();
    else this.#setWalking(false);
  }

  #show(): void {
    const { all, current: take } = this.#takes;
    const names = all.map(({ file }) => file.name);
    Object.assign(sliced, { result: take?.result, takes: names, index: take && all.indexOf(take) });
    sliced.onChange?.();
    const wasWelcome = !this.#root.classList.contains("loaded");
    this.#root.classList.toggle("loaded", !!take);
    this.#setWalking(this.#walking && !!take);
    // A hidden waveform has no width to be drawn in.
    if (this.#root.hidden) return;
    if (this.#waveform?.take !== take) this.#replaceWaveform();
    if (!take) return;

    const check = choices("slice-takes", names, (index) => {
      this.#takes.current = all[index];
      this.#show();
      find("slice-takes").querySelector<HTMLElement>(":checked")?.focus();
    });
    check(all.indexOf(take));
    revealChoice("slice-takes");
    showSummary(take);
    showSheet(take, {
      pick: (index) => this.#goTo(index),
      setInPool: (index, inPool) => this.#takes.editCut(index, edits.setInPool(inPool)),
    });
    // Until the last change is done, the controls are ahead of the result.
    if (!this.#takes.busy) this.#showSettings(take.result.manifest.settings);
    this.#waveform?.show(this.#chosen);
    this.#choose(this.#chosen);
    // The button that had the focus has just gone.
    if (wasWelcome) focusTile(this.#chosen);
  }

  #showSettings({ sensitivity, mode, highPass }: RecordedSettings): void {
    this.#sensitivity.show(sensitivity);
    this.#mode.value = mode;
    this.#rumble.checked = highPass !== null;
  }

  #close(): void {
    const take = this.#takes.current;
    this.#takes.close();
    if (!take || take.result === take.saved) return;
    const done = `${take.file.name} was closed with edits that you have not downloaded.`;
    offer("slice-notices", done, "Reopen", () => this.#takes.reopen(take));
  }

  #replaceWaveform(): void {
    const takes = this.#takes;
    this.#waveform?.dispose();
    this.#chosen = 0;
    this.#zoom.show(0);
    this.#waveform =
      takes.current &&
      new Waveform(find("slice-wave"), takes.current, {
        pick: (index) => this.#pick(index),
        draw: (start, end) => this.#add(start, end),
        zoom: (amount) => this.#zoom.show(amount),
        resize: (index, start, end) => {
          this.#chosen = index;
          takes.editCut(index, edits.resize(start, end));
        },
      });
  }

  #choose(index: number): void {
    const take = this.#takes.current;
    if (!take) return;
    const { clips } = take.result.manifest;
    this.#chosen = Math.max(0, Math.min(index, clips.length - 1));
    const clip = clips[this.#chosen];
    this.#waveform?.choose(this.#chosen);
    chooseTile(this.#chosen);
    find("slice-chosen").textContent = clip ? `Cut ${this.#chosen + 1}` : "No cuts";
    const reason = { hidden: !clip?.reason, textContent: `Not in the pool: ${clip?.reason}.` };
    Object.assign(find("slice-reason"), reason);
    if (this.#typedIn !== this.#start) this.#start.value = clip?.start.toFixed(3) ?? "";
    if (this.#typedIn !== this.#end) this.#end.value = clip?.end.toFixed(3) ?? "";
    const usable = {
      ...{ start: clip, end: clip, split: clip, delete: clip, merge: clips[this.#chosen + 1] },
      ...{ undo: take.earlier[0], redo: take.undone[0], walk: clips.some((each) => each.inPool) },
    };
    for (const [name, need] of Object.entries(usable)) {
      const control = find<HTMLButtonElement>(`slice-${name}`);
      // A disabled control drops the focus, and Tab would start again from the top.
      if (!need && control === document.activeElement) focusTile(this.#chosen);
      control.disabled = !need;
    }
  }

  #pick(index: number): void {
    const result = this.#takes.current?.result;
    if (!result) return;
    this.#choose(index);
    this.#setWalking(false);
    this.#audition.play(result, this.#chosen);
    this.#waveform?.reveal();
    focusTile(this.#chosen);
  }

  /** Picks a cut from outside the waveform, which leaves the cursor's place behind. */
  #goTo(index: number): void {
    this.#waveform?.clearCursor();
    this.#pick(index);
  }

  /** Adds a cut, and then chooses it. */
  async #add(start: number, end?: number): Promise<void> {
    const take = this.#takes.current;
    const before = take?.result;
    this.#takes.edit(edits.add(start, end));
    await this.#takes.settled();
    if (!take || take !== this.#takes.current || take.result === before) return;
    const { clips } = take.result.manifest;
    this.#choose(clips.findIndex((clip) => clip.start > start - edits.SHORTEST_CUT / 4));
    this.#waveform?.clearCursor();
    focusTile(this.#chosen);
  }

  /** The cursor, unless it was never placed: then the end of the chosen cut. */
  #freeTime(cursor: number): number {
    return cursor || (this.#takes.current?.result.manifest.clips[this.#chosen]?.end ?? 0);
  }

  #setWalking(walking: boolean): void {
    this.#walking = walking;
    find("slice-walk").ariaPressed = `${walking}`;
    const result = this.#takes.current?.result;
    if (walking && result) this.#audition.walk(result);
    else this.#audition.stop();
  }

  #onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    const typing = target.matches("input[type=number], select");
    if (this.#root.hidden || !this.#takes.current || typing || event.altKey) return;
    const held = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}`;
    const key = held + event.key.toLowerCase();
    const step = { arrowleft: -1, arrowright: 1 }[key];
    if (step && !target.matches("[type=range], [type=radio]")) this.#goTo(this.#chosen + step);
    else if (key in KEYS) find(`slice-${KEYS[key]}`).click();
    else return;
    event.preventDefault();
  }
}

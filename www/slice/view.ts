import { choices, percent, slider } from "../shared/controls.js";
import { find } from "../shared/dom.js";
import { exampleFile, explain, receiveFiles } from "../shared/files.js";
import { sliced } from "../shared/pool.js";
import type { View } from "../shared/view.js";
import { Audition } from "./audition.js";
import * as edits from "./edits.js";
import { showSheet, showSummary } from "./sheet.js";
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
  #waveform: Waveform | undefined;
  #chosen = 0;
  #walking = false;

  constructor(root: HTMLElement) {
    this.#root = root;
    const takes = this.#takes;
    receiveFiles(root, (files) => {
      find("slice-notices").replaceChildren();
      for (const file of files) takes.open(file);
    });
    const cursor = () => this.#waveform?.cursor ?? 0;
    const buttons = {
      example: () =>
        exampleFile("walk.wav").then(
          (file) => takes.open(file),
          (error) => explain("slice-notices", "walk.wav", error),
        ),
      cancel: () => takes.cancel(),
      close: () => takes.close(),
      add: () => takes.edit(edits.add(this.#freeTime(cursor()))),
      split: () => takes.edit(edits.split(this.#chosen, cursor())),
      merge: () => takes.edit(edits.mergeWithNext(this.#chosen)),
      delete: () => takes.edit(edits.remove(this.#chosen)),
      undo: () => takes.travel("undo"),
      redo: () => takes.travel("redo"),
      walk: () => this.#setWalking(!this.#walking),
      download: () => downloadZip(takes.all),
    };
    for (const [name, press] of Object.entries(buttons)) find(`slice-${name}`).onclick = press;

    const { input } = this.#sensitivity;
    input.onchange = () => takes.findAgain({ sensitivity: input.valueAsNumber });
    this.#zoom.input.onchange = () => this.#waveform?.zoom(this.#zoom.input.valueAsNumber);
    this.#start.onchange = this.#end.onchange = () =>
      takes.edit(edits.resize(this.#chosen, this.#start.valueAsNumber, this.#end.valueAsNumber));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  setShown(shown: boolean): void {
    if (shown) this.#show();
    else this.#setWalking(false);
  }

  #show(): void {
    const { all, current: take } = this.#takes;
    sliced.result = take?.result;
    this.#root.classList.toggle("loaded", !!take);
    this.#setWalking(this.#walking && !!take);
    // A hidden waveform has no width to be drawn in.
    if (this.#root.hidden) return;
    if (this.#waveform?.take !== take) this.#replaceWaveform();
    if (!take) return;

    const names = all.map(({ file }) => file.name);
    const check = choices("slice-takes", names, (index) => {
      this.#takes.current = all[index];
      this.#show();
      find("slice-takes").querySelector<HTMLElement>(":checked")?.focus();
    });
    check(all.indexOf(take));
    showSummary(take);
    showSheet(take, {
      pick: (index) => this.#pick(index),
      setInPool: (index, inPool) => this.#takes.edit(edits.setInPool(index, inPool)),
    });
    this.#sensitivity.show(take.result.manifest.settings.sensitivity);
    this.#waveform?.show(this.#chosen);
    this.#choose(this.#chosen);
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
        draw: (start, end) => takes.edit(edits.add(start, end)),
        resize: (index, start, end) => {
          this.#chosen = index;
          takes.edit(edits.resize(index, start, end));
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
    for (const [at, tile] of [...find("slice-sheet").children].entries()) {
      tile.ariaCurrent = `${at === this.#chosen}`;
    }
    find("slice-chosen").textContent = clip ? `Cut ${this.#chosen + 1}` : "No cuts";
    const reason = { hidden: !clip?.reason, textContent: `Not in the pool: ${clip?.reason}.` };
    Object.assign(find("slice-reason"), reason);
    this.#start.value = clip?.start.toFixed(3) ?? "";
    this.#end.value = clip?.end.toFixed(3) ?? "";
    const usable = {
      ...{ start: clip, end: clip, split: clip, delete: clip, merge: clips[this.#chosen + 1] },
      ...{ undo: take.earlier[0], redo: take.undone[0], walk: clips.some((each) => each.inPool) },
    };
    for (const [name, need] of Object.entries(usable)) {
      find<HTMLButtonElement>(`slice-${name}`).disabled = !need;
    }
  }

  #pick(index: number): void {
    const result = this.#takes.current?.result;
    if (!result) return;
    this.#choose(index);
    this.#setWalking(false);
    this.#audition.play(result, this.#chosen);
    this.#waveform?.reveal();
    find("slice-sheet").children[this.#chosen]?.querySelector("button")?.focus();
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
    const typing = (event.target as Element).matches("input:not([type=checkbox])");
    if (this.#root.hidden || !this.#takes.current || typing || event.altKey) return;
    const held = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}`;
    const key = held + event.key.toLowerCase();
    if (key === "arrowleft") this.#pick(this.#chosen - 1);
    else if (key === "arrowright") this.#pick(this.#chosen + 1);
    else if (key in KEYS) find(`slice-${KEYS[key]}`).click();
    else return;
    event.preventDefault();
  }
}

import type { Clip } from "heelstrike/slice";
import { el, find } from "../shared/dom.js";
import { samplesToDraw, type Take } from "./takes.js";

const [WIDTH, HEIGHT] = [300, 80];

export interface SheetEvents {
  pick(index: number): void;
  setInPool(index: number, inPool: boolean): void;
}

/** The contact sheet: a tile for each clip. Keyboard focus stays where it was. */
export function showSheet(take: Take, on: SheetEvents): void {
  const sheet = find("slice-sheet");
  const controls = () => [...sheet.querySelectorAll<HTMLElement>("button, input")];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  const { clips } = take.result.manifest;
  sheet.replaceChildren(...clips.map((clip, index) => tile(take, clip, index, on)));
  if (focused >= 0) (controls()[focused] ?? controls().at(-2))?.focus();
}

/** Only the chosen tile is a tab stop, however many there are: the arrow keys reach the rest. */
export function chooseTile(chosen: number): void {
  for (const [index, tile] of [...find("slice-sheet").children].entries()) {
    tile.ariaCurrent = `${index === chosen}`;
    for (const control of tile.querySelectorAll<HTMLElement>("button, input")) {
      control.tabIndex = index === chosen ? 0 : -1;
    }
  }
}

export function focusTile(index: number): void {
  const tile = find("slice-sheet").children[index];
  tile?.querySelector("button")?.focus();
  tile?.scrollIntoView({ block: "nearest" });
}

function tile(take: Take, clip: Clip, index: number, on: SheetEvents): HTMLElement {
  const ms = (seconds: number) => `${Math.round(1000 * seconds)} ms`;
  const hear = el(
    "button",
    { type: "button", ariaLabel: `Play clip ${index + 1}`, onclick: () => on.pick(index) },
    thumbnail(take, clip),
  );
  const inPool = el("input", {
    type: "checkbox",
    checked: clip.inPool,
    ariaLabel: `Clip ${index + 1} in the pool`,
    onchange: () => on.setInPool(index, inPool.checked),
  });
  const figures = {
    Length: ms(clip.duration),
    "Brightness: the spectral centroid": `${(clip.centroidHz / 1000).toFixed(1)} kHz`,
    "Peak level": `peak ${clip.peakDb.toFixed(1)} dB`,
    "Time to the peak": `at ${ms(clip.timeToPeak)}`,
    "RMS level": `RMS ${clip.rmsDb.toFixed(1)} dB`,
    "The gain that levels it with the pool": `gain ${clip.gainDb.toFixed(1)} dB`,
  };
  const name = el("b", { title: clip.file }, `Clip ${index + 1}`);
  return el(
    "li",
    { className: "tile" },
    hear,
    el("div", { className: "flags" }, ...clip.flags.map((flag) => el("em", {}, flag))),
    el("header", {}, name, el("label", {}, "in pool", inPool)),
    el("p", {}, ...Object.entries(figures).map(([title, text]) => el("span", { title }, text))),
    clip.reason ? el("small", { title: clip.reason }, clip.reason) : "",
  );
}

function thumbnail(take: Take, { start, end, inPool }: Clip): HTMLCanvasElement {
  const samples = samplesToDraw(take);
  const { sampleRate, peakDb } = take.result.manifest.source;
  const canvas = el("canvas", { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  pen.fillStyle = inPool ? "#45c9b5" : "#7d8594";
  const frameAt = (x: number) => Math.round((start + ((end - start) * x) / WIDTH) * sampleRate);
  for (let x = 0; x < WIDTH; x++) {
    const column = samples.subarray(frameAt(x), frameAt(x + 1) + 1);
    const peak = column.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    const height = Math.max(1.5, (HEIGHT * peak) / 10 ** (peakDb / 20));
    pen.fillRect(x, (HEIGHT - height) / 2, 1, height);
  }
  return canvas;
}

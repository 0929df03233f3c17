import type { Clip } from "heelstrike/slice";
import { counted, el, find } from "../shared/dom.js";
import type { Take } from "./takes.js";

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

export function showSummary({ result: { manifest } }: Take): void {
  const { clips, excluded, warnings, source } = manifest;
  const pooled = clips.filter((clip) => clip.inPool).length;
  find("slice-count").textContent = `${counted(clips.length, "clip")}, ${pooled} in the pool`;
  find("slice-source").textContent = [
    `${source.duration.toFixed(1)} s`,
    `${source.sampleRate / 1000} kHz`,
    counted(source.channels, "channel"),
    `floor ${source.floorDb.toFixed(0)} dB`,
  ].join(" · ");
  const notes = [
    ...warnings.map((warning) => el("li", { className: "warning" }, warning)),
    ...excluded.map(({ start, end, reason }) =>
      el("li", {}, el("b", {}, `${start.toFixed(2)}–${end.toFixed(2)} s `), reason),
    ),
  ];
  if (notes.length === 0) notes.push(el("li", {}, "Nothing: every sound is in a clip."));
  find("slice-excluded").replaceChildren(...notes);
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
  const figures = [
    [ms(clip.duration), `${(clip.centroidHz / 1000).toFixed(1)} kHz`],
    [`peak ${clip.peakDb.toFixed(1)} dB`, `at ${ms(clip.timeToPeak)}`],
    [`RMS ${clip.rmsDb.toFixed(1)} dB`, `gain ${clip.gainDb.toFixed(1)}`],
  ];
  return el(
    "li",
    { className: clip.inPool ? "tile" : "tile spare" },
    hear,
    el("label", { title: clip.file }, el("b", {}, clip.file), inPool),
    ...figures.map((line) => el("p", {}, ...line.map((figure) => el("span", {}, figure)))),
    ...[...clip.flags, clip.reason ?? []].flat().map((note) => el("em", { title: note }, note)),
  );
}

function thumbnail({ samples, result }: Take, { start, end, inPool }: Clip): HTMLCanvasElement {
  const { sampleRate, peakDb } = result.manifest.source;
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

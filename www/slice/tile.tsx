import type { Clip, Manifest } from "heelstrike/slice";
import { useMemo } from "preact/hooks";
import { Button } from "../ui/controls.js";
import type { Span } from "./cuts.js";
import type { Editor } from "./editor.js";

const COLUMNS = 150;

interface TileProps extends Span, Omit<Partial<Clip>, keyof Span> {
  editor: Editor;
  index: number;
  isChosen: boolean;
  pick(index: number): void;
}

/** Its props are plain values, so that an edit draws only the tiles that it changes. */
export function Tile({ editor, index, isChosen, pick, ...clip }: TileProps) {
  const { start, end, inPool, reason, flags } = clip;
  // Only the chosen tile is a tab stop, however many there are: the arrow keys reach the rest.
  const tabIndex = isChosen ? 0 : -1;
  const samples = editor.samples.value;
  const source = editor.take.found.value?.source;
  const path = useMemo(
    () => samples && source && outline(samples, source, { start, end }),
    [samples, source?.peakDb, start, end],
  );
  return (
    <li class={inPool ? "tile pooled" : "tile"} aria-current={isChosen}>
      <Button aria-label={`Play clip ${index + 1}`} tabIndex={tabIndex} onClick={() => pick(index)}>
        <svg viewBox={`0 -100 ${COLUMNS} 200`} preserveAspectRatio="none" aria-hidden="true">
          <path d={path} />
        </svg>
      </Button>
      <div class="flags">
        {flags?.map((flag) => (
          <em key={flag}>{flag}</em>
        ))}
      </div>
      <header>
        <b>Clip {index + 1}</b>
        <label>
          in pool
          <input
            type="checkbox"
            aria-label={`Clip ${index + 1} in the pool`}
            tabIndex={tabIndex}
            checked={inPool}
            onChange={({ currentTarget }) => editor.setInPool(index, currentTarget.checked)}
          />
        </label>
      </header>
      <Figures {...clip} />
      {reason && <small title={reason}>{reason}</small>}
    </li>
  );
}

function Figures(clip: Span & Partial<Clip>) {
  const ms = (seconds?: number) => `${shown(seconds && 1000 * seconds, 0)} ms`;
  const figures = {
    Length: ms(clip.end - clip.start),
    "Brightness: the spectral centroid": `${shown(clip.centroidHz && clip.centroidHz / 1000)} kHz`,
    "Peak level": `peak ${shown(clip.peakDb)} dB`,
    "Time to the peak": `at ${ms(clip.timeToPeak)}`,
    "RMS level": `RMS ${shown(clip.rmsDb)} dB`,
    "The gain that levels it with the pool": `gain ${shown(clip.gainDb)} dB`,
  };
  return (
    <p>
      {Object.entries(figures).map(([title, text]) => (
        <span key={title} title={title}>
          {text}
        </span>
      ))}
    </p>
  );
}

function shown(figure: number | undefined, digits = 1): string {
  return figure?.toFixed(digits) ?? "…";
}

/** A bar for each column, as high as its peak is against that of the take. */
function outline(samples: Float32Array, source: Manifest["source"], { start, end }: Span): string {
  const frameAt = (x: number) =>
    Math.round((start + ((end - start) * x) / COLUMNS) * source.sampleRate);
  const scale = 100 / 10 ** (source.peakDb / 20);
  let path = "";
  for (let x = 0; x < COLUMNS; x++) {
    let peak = 0;
    for (let at = frameAt(x), last = frameAt(x + 1); at <= last; at++) {
      peak = Math.max(peak, Math.abs(samples[at] ?? 0));
    }
    const height = Math.max(2, Math.round(peak * scale));
    path += `M${x} ${-height}h1V${height}h-1z`;
  }
  return path;
}

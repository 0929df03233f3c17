import { useState } from "preact/hooks";
import { frame } from "../audition/audition.js";
import { outlineOf } from "../audition/files.js";
import { useDropTarget } from "../clips/dragging.js";
import { expand, rowsOf } from "../clips/tree.js";
import type { Slot } from "../design/slot.js";
import type { Score, Section } from "../design/types.js";
import { counted } from "../shared/dom.js";
import { reportError } from "../shell/notices.js";
import { Button } from "../ui/controls.js";
import { Handle } from "../ui/handle.js";
import { goTo, music } from "./performance.js";
import { tempoOf } from "./scores.js";

interface GridProps {
  slot: Slot<Score>;
  chosen: string;
  onChoose(name: string): void;
  onDropSound(sound: string): void;
}

/** A lane for each section, in bars from its first downbeat. One bar before that is for a pickup. */
export function Grid({ slot, chosen, onChoose, onDropSound }: GridProps) {
  const score = slot.value as Score;
  const sections = Object.entries(score.sections);
  // The grid stands still under a drag.
  const [held, hold] = useState<number>();
  const longest = Math.max(...sections.map(([, { bars }]) => bars));
  const columns = held ?? 1 + Math.max(8, Math.ceil((longest * 1.25) / 4) * 4);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2(columns / 18)));
  const shareOf = (bar: number) => (bar + 1) / columns;
  const percent = (bar: number) => `${shareOf(bar) * 100}%`;
  const marks = Array.from({ length: Math.ceil((columns - 1) / every) }, (_, at) => at * every);
  return (
    <fieldset
      class="bar-grid"
      aria-label="Sections"
      {...useDropTarget((dragged) => "sound" in dragged && onDropSound(dragged.sound))}
    >
      <div class="ruler" aria-hidden="true">
        {marks.map((bar) => (
          <span key={bar} style={{ left: percent(bar) }}>
            {bar + 1}
          </span>
        ))}
      </div>
      {sections.map(([name, section]) => (
        <fieldset key={name} class="section" aria-label={`Section ${name}`}>
          <Button
            class="name"
            title={name}
            aria-pressed={name === chosen}
            onClick={() => onChoose(name)}
          >
            <span>{name}</span>
          </Button>
          <div class="section-lane" onPointerDown={() => onChoose(name)}>
            <div
              class="bars"
              style={{ left: percent(0), width: `${(section.bars / columns) * 100}%` }}
            />
            <svg viewBox={`-1 -1 ${columns} 2`} preserveAspectRatio="none" aria-hidden="true">
              <path class="lines" d={marks.map((bar) => `M${bar} -1v2`).join("")} />
              <Waveform score={score} section={section} />
            </svg>
            <span class="caption" style={{ left: percent(0) }}>
              {describe(score, section)}
            </span>
            <Playhead score={score} name={name} place={percent} />
            <Handle
              label={`End of ${name}: ${counted(section.bars, "bar")}`}
              x={shareOf(section.bars)}
              y={0.5}
              step={1 / columns}
              onHold={(isHeld) => hold(isHeld ? columns : undefined)}
              onMove={({ x }, merge) => {
                const bars = Math.max(1, Math.round(x * columns - 1));
                slot.at("sections").at(name).at("bars").set(bars, { merge });
              }}
            />
          </div>
          <GoButton score={score} name={name} />
        </fieldset>
      ))}
    </fieldset>
  );
}

function describe(score: Score, section: Section): string {
  const { bars, next } = section;
  const after = next === undefined ? "repeats" : next === null ? "then ends" : `then ${next}`;
  return `${counted(bars, "bar")} at ${tempoOf(score, section).bpm}, ${after}`;
}

/** The section's first sound, which shows whether the tempo and the pickup fit it. */
function Waveform({ score, section }: { score: Score; section: Section }) {
  const rows = rowsOf(expand(section.clip));
  const { sound, start = 0 } = rows.find(({ clip }) => clip.sound !== undefined)?.clip ?? {};
  const outline = sound === undefined ? undefined : outlineOf(sound);
  if (!outline) return null;
  const { barSeconds } = tempoOf(score, section);
  const skipped = Number(start) + (section.pickup ?? 0);
  const barOf = (at: number) =>
    ((at / outline.peaks.length) * outline.seconds - skipped) / barSeconds;
  const side = (sign: number) =>
    outline.peaks.map((peak, at) => `${barOf(at).toFixed(3)},${(sign * peak * 0.9).toFixed(2)}`);
  return <polygon points={[...side(1), ...side(-1).reverse()].join(" ")} />;
}

function Playhead({
  score,
  name,
  place,
}: {
  score: Score;
  name: string;
  place(bar: number): string;
}) {
  if (music.value?.score.id !== score.id) return null;
  frame.value;
  const { section, bar, beat, phase } = music.value.position;
  if (section !== name) return null;
  const { beatsPerBar } = tempoOf(score, score.sections[name]);
  return <div class="playhead" style={{ left: place(bar + (beat + phase) / beatsPerBar) }} />;
}

function GoButton({ score, name }: { score: Score; name: string }) {
  const current = music.value?.score.id === score.id ? music.value : undefined;
  if (current) frame.value;
  const isComing = current?.save().pending?.section === name;
  return (
    <Button
      aria-label={`Go to ${name}`}
      aria-pressed={isComing}
      onClick={() => goTo(score.id, name).catch(reportError)}
    >
      {isComing ? "Next" : "Go"}
    </Button>
  );
}

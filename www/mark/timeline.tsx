import { useComputed } from "@preact/signals";
import type { Contact } from "heelstrike/mark";
import { useRef, useState } from "preact/hooks";
import { useKeys } from "../shell/use-keys.js";
import { Button } from "../ui/controls.js";
import type { Character } from "./character.js";
import { LaneTrack } from "./lane.js";
import { rounded } from "./mark.js";
import { contactsOf, isCorrected, type Lane, restored, withMarks } from "./markup-edits.js";
import type { Preview } from "./preview.js";

interface TimelineProps {
  character: Character;
  clip: string;
  preview: Preview;
  active: boolean;
}

/** A lane for each foot and each other name of mark, from phase 0 to 1. */
export function Timeline({ character, clip, preview, active }: TimelineProps) {
  const [markup, analysis] = [character.markup.value, character.analysis.value];
  const [choice, setChoice] = useState<Contact & { place: string }>();
  const pause = useRef<HTMLButtonElement>(null);
  const playhead = useComputed(() => `--phase: ${100 * preview.phase.value}%`);
  const place = JSON.stringify([character.path, clip]);
  const contacts = contactsOf(markup, clip);
  const isChoice = ({ name, phase }: Contact) => choice?.name === name && choice.phase === phase;
  const chosen = choice?.place === place ? contacts.find(isChoice) : undefined;
  const feet = analysis?.feet ?? [];
  const laneOf = (name: string): Lane => feet.find((foot) => foot.name === name) ?? { name };
  const usual = feet.length > 0 ? character.feet.value : ["left", "right"];
  const names = [...new Set([...usual, ...contacts.map(({ name }) => name).sort()])];

  /** Takes one mark away, or puts one in, or both. */
  const replace = (label: string, old?: Contact, mark?: Contact, merge?: object) => {
    const name = (old ?? mark)?.name ?? "";
    const marks = contactsOf(character.markup.value, clip).filter(
      (each) => each.name === name && each.phase !== old?.phase,
    );
    const isTaken = marks.some(({ phase }) => phase === mark?.phase);
    if (isTaken && old) return;
    if (character.markup.value && !isTaken) {
      const edited = withMarks(
        character.markup.value,
        clip,
        laneOf(name),
        marks.concat(mark ?? []),
      );
      character.save(label, edited, { merge });
    }
    setChoice(mark && { ...mark, place });
    if (mark) preview.scrub(mark.phase);
  };
  const add = (name: string) =>
    replace("Add a mark", undefined, { name, phase: rounded(preview.phase.value) });
  const remove = (mark = chosen) => {
    if (!mark) return;
    replace("Delete a mark", mark);
    // The mark or the button that had the focus is gone or disabled.
    pause.current?.focus();
  };
  const restore = () => {
    if (!markup || !analysis) return;
    character.save("Restore marks", restored(markup, clip, analysis.markup, character.feet.value));
    pause.current?.focus();
  };
  useKeys(active, { delete: remove, backspace: remove });

  const curves = analysis?.clips.find(({ name }) => name === clip)?.curves;
  return (
    <div class="card editor">
      <div class="lanes" style={playhead}>
        {names.map((name) => (
          <div class="lane" key={name}>
            <div title={laneOf(name).bone ?? name}>
              <b>{name}</b>
              {laneOf(name).bone}
            </div>
            <Button
              aria-label={`Add a ${name} mark`}
              title="Add a mark at the playhead"
              onClick={() => add(name)}
            >
              +
            </Button>
            <LaneTrack
              heights={curves?.find((curve) => curve.name === name)?.height}
              marks={contacts.filter((contact) => contact.name === name)}
              {...{ chosen, choice }}
              onDelete={remove}
              onChoose={(mark) => setChoice({ ...mark, place })}
              onMove={(mark, phase, merge) =>
                replace("Move a mark", mark, { ...mark, phase }, merge)
              }
              onScrub={(phase) => preview.scrub(phase)}
            />
          </div>
        ))}
      </div>
      <div class="transport">
        <button
          type="button"
          ref={pause}
          onClick={() => {
            preview.isPaused.value = !preview.isPaused.value;
          }}
        >
          {preview.isPaused.value ? "Play" : "Pause"}
        </button>
        <input
          type="range"
          {...{ min: 0, max: 1, step: 0.001 }}
          aria-label="Phase"
          value={preview.phase}
          onInput={({ currentTarget }) => preview.scrub(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="row">
        <NewMark onAdd={add} />
        <Button disabled={!chosen} aria-keyshortcuts="Delete" onClick={() => remove()}>
          Delete mark{" "}
          <span aria-hidden="true">
            <kbd>Del</kbd>
          </span>
        </Button>
        <Button disabled={!isCorrected(markup, clip, character.feet.value)} onClick={restore}>
          Restore measured marks
        </Button>
        <span class="hint">Curves show each sole's height. Drag a mark, or nudge it with ← →.</span>
      </div>
    </div>
  );
}

function NewMark({ onAdd }: { onAdd(name: string): void }) {
  const [name, setName] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    onAdd(name.trim());
    setName("");
  };
  return (
    <form class="new-mark" onSubmit={submit}>
      <input
        type="text"
        required
        pattern=".*\S.*"
        aria-label="Name of a new mark"
        placeholder="punch, reload…"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <button type="submit" title="Add a mark of this name at the playhead">
        Add mark
      </button>
    </form>
  );
}

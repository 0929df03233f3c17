import { useId } from "preact/hooks";
import { ClipEditor } from "../clips/clip-editor.js";
import { busIds } from "../design/design.js";
import { checkName } from "../design/names.js";
import type { Slot } from "../design/slot.js";
import type { Score } from "../design/types.js";
import { Bindings } from "../form/bindings.js";
import { Fields } from "../form/fields.js";
import { definition, fieldOf } from "../form/schema.js";
import { Button, Select, TextField } from "../ui/controls.js";
import { deleteSection, ONLY_DIGITS, renameSection, startWith, tempoOf } from "./scores.js";

interface SectionPanelProps {
  slot: Slot<Score>;
  name: string;
  onRename(name: string): void;
}

export function SectionPanel({ slot, name, onRename }: SectionPanelProps) {
  const id = useId();
  const score = slot.value as Score;
  const names = Object.keys(score.sections);
  const section = slot.at("sections").at(name);
  const next = section.at("next").as<string | null>();
  const { bpm, beatsPerBar } = tempoOf(score);
  return (
    <aside class="panel" aria-label="Chosen section">
      <section>
        <div class="row title-row">
          <TextField
            class="title"
            label="Section name"
            value={name}
            check={(text) =>
              ONLY_DIGITS.test(text) ? "It needs more than digits." : checkName(names)(text)
            }
            onCommit={(to) => renameSection(slot, name, to) && onRename(to)}
          />
          <Button disabled={names.length < 2} onClick={() => deleteSection(slot, name)}>
            Delete
          </Button>
        </div>
        <Fields
          schema={definition("Section")}
          slot={section.as()}
          omit={["clip", "next"]}
          none={{ bpm: `${bpm}`, beatsPerBar: `${beatsPerBar}` }}
        />
        <div class="fields">
          <div class="field">
            <label for={id}>Then</label>
            <Select
              id={id}
              value={next.value}
              options={[
                [undefined, "repeat"],
                [null, "end the score"],
                ...names.filter((other) => other !== name).map((other) => [other, other] as const),
              ]}
              onChange={(chosen) => next.set(chosen)}
            />
          </div>
          <Button disabled={names[0] === name} onClick={() => startWith(slot, name)}>
            Make it first
          </Button>
        </div>
      </section>
      <section>
        <ClipEditor label="Clips" slot={section.at("clip")} />
      </section>
    </aside>
  );
}

export function ScoreOptions({ slot }: { slot: Slot<Score> }) {
  return (
    <Fields
      schema={definition("Score")}
      slot={slot.as()}
      omit={["id", "sections", "transitions", "bindings"]}
      choices={{ busId: busIds.value }}
    />
  );
}

export function ScoreBindings({ slot }: { slot: Slot<Score> }) {
  const targets = fieldOf("Binding", "target").enum?.filter((target) => target !== "pitch");
  return <Bindings slot={slot.at("bindings")} targets={targets} />;
}

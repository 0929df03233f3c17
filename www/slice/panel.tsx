import type { RecordedSettings } from "heelstrike/slice";
import { counted } from "../shared/dom.js";
import { Button, NumberField, Select, Slider, Switch } from "../ui/controls.js";
import { downloadZip } from "./download.js";
import type { Editor } from "./editor.js";
import { Excluded } from "./excluded.js";
import { askedSettings, changeSettings, discardEdits, RUMBLE_HZ } from "./settings.js";
import type { Take } from "./take.js";
import { takes } from "./takes.js";
import { percent } from "./wave-editor.js";

const MODES: [RecordedSettings["mode"], string][] = [
  ["hits", "Steps and other hits"],
  ["dense", "Every drum stroke"],
  ["phrases", "Spoken phrases"],
];

export function Panel(props: { editor: Editor; isWalking: boolean; onWalk(): void }) {
  const { editor, isWalking, onWalk } = props;
  const { take } = editor;
  const cuts = take.cuts.value;
  const pooled = cuts?.filter((cut) => cut.inPool).length;
  return (
    <aside class="panel">
      <Finding take={take} />
      <ChosenCut editor={editor} />
      <Excluded take={take} />
      <section class="pinned">
        <p id="slice-count" role="status">
          {cuts && `${counted(cuts.length, "clip")}, ${pooled} in the pool`}
        </p>
        <Button aria-pressed={isWalking} disabled={!pooled} onClick={onWalk}>
          Hear the pool at walking pace
        </Button>
        <div class="row">
          <Button class="primary grow" onClick={() => downloadZip(takes.value)}>
            Download zip
          </Button>
          <a class="button grow" href="#mark">
            Next: the rig →
          </a>
        </div>
      </section>
    </aside>
  );
}

function Finding({ take }: { take: Take }) {
  const found = take.cuts.value && take.found.value;
  if (!found) return null;
  const { sensitivity, mode, highPass } = { ...found.settings, ...askedSettings(take) };
  return (
    <section>
      <h2>Find hits</h2>
      <Slider
        label="Sensitivity"
        step={0.05}
        value={sensitivity}
        describe={percent}
        onChange={(sensitivity, merge) => changeSettings(take, { sensitivity }, merge)}
      />
      <div class="slider">
        <label for="slice-mode">Sound</label>
        <Select
          id="slice-mode"
          options={MODES}
          value={mode}
          onChange={(mode) => changeSettings(take, { mode }, MODES)}
        />
      </div>
      <Switch
        checked={highPass !== null}
        onChange={(isOn) => changeSettings(take, { highPass: isOn ? RUMBLE_HZ : null })}
      >
        Remove rumble
      </Switch>
      {take.file.value?.clips && (
        <p class="hint">
          These keep the cuts that you have edited.{" "}
          <Button class="link" onClick={() => discardEdits(take)}>
            Discard my edits
          </Button>
        </p>
      )}
      <ul class="notes warning" aria-label="Warnings">
        {take.warnings.value.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </section>
  );
}

function ChosenCut({ editor }: { editor: Editor }) {
  const cut = editor.chosen.value;
  const field = (edge: "start" | "end", label: string) => (
    <label for={`slice-${edge}`}>
      {label}
      <NumberField
        id={`slice-${edge}`}
        {...{ min: 0, step: 0.001, digits: 3, value: cut?.[edge], disabled: !cut }}
        onCommit={(time, merge) => cut && editor.resize(cut, { [edge]: time }, merge)}
      />
    </label>
  );
  return (
    <section>
      <h2>{cut ? `Cut ${editor.index.value + 1}` : "No cuts"}</h2>
      <div class="row times">
        {field("start", "Start (s)")}
        {field("end", "End (s)")}
      </div>
      {cut?.reason && <p class="hint">Not in the pool: {cut.reason}.</p>}
    </section>
  );
}

import { deleteFiles } from "../design/sound-files.js";
import { counted } from "../shared/dom.js";
import { pickFiles } from "../shell/drops.js";
import { Choices } from "../ui/choices.js";
import { Button } from "../ui/controls.js";
import { RemoveButton } from "../ui/remove-button.js";
import type { Take } from "./take.js";
import { showTake, takes } from "./takes.js";

export function TakeBar({ take }: { take: Take }) {
  const source = take.found.value?.source;
  const facts = source && [
    `${source.duration.toFixed(1)} s`,
    `${source.sampleRate / 1000} kHz`,
    counted(source.channels, "channel"),
    `floor ${source.floorDb.toFixed(0)} dB`,
  ];
  return (
    <div class="row takes">
      <Choices
        label="Recording"
        options={takes.value.map(({ path, name }) => [path, name])}
        value={take.path}
        onChange={showTake}
      />
      <span class="hint" id="slice-source" title={facts?.join(" · ")}>
        {facts?.join(" · ")}
      </span>
      <Button onClick={pickFiles}>Add files</Button>
      <RemoveButton
        paths={[take.path, take.cutsPath]}
        onRemove={(paths) => deleteFiles(paths, `Remove ${take.name}`)}
      />
    </div>
  );
}

import type { SoundFile } from "../../js/folder/sounds.js";
import { design, folder } from "../design/design.js";
import { treatAs } from "../design/sound-files.js";
import { Field } from "../form/fields.js";
import type { Schema } from "../form/schema.js";
import { reportError } from "../shell/notices.js";
import { Select } from "../ui/controls.js";

const BITRATE: Schema = {
  type: "number",
  minimum: 16,
  maximum: 320,
  description: "Kilobits a second.",
};
const FLAGS = {
  mono: ["Channels", "mono", "as recorded"],
  stream: ["Loading", "streamed", "whole"],
} as const;

/** The files of a sound, and how the build treats them. */
export function SoundFiles({ id }: { id: string }) {
  const sound = folder.value.sounds.get(id);
  const [file, another] = sound?.files ?? [];
  if (!sound || !file) return null;
  const withoutEmpty = <Value extends object>(value: Value) =>
    Object.keys(value).length > 0 ? value : undefined;
  const settings = design
    .at("settings")
    .through((all) => all, withoutEmpty)
    .at(id)
    .through((own) => own, withoutEmpty);
  return (
    <section>
      <h2>Files</h2>
      <ul class="notes files">
        {sound.files.map(({ path }) => (
          <li key={path}>{path}</li>
        ))}
      </ul>
      {!another && file.kind !== "variant" && (
        <Select<SoundFile["kind"]>
          isMenu
          label="Treat the file as"
          value={file.kind}
          options={[
            ["plain", "One sound"],
            ["loop", "A loop"],
            ["take", "A take, sliced into a pool"],
          ]}
          onChange={(kind) => treatAs(id, kind).catch(reportError)}
        />
      )}
      <div class="fields">
        <Field
          name="bitrate"
          schema={BITRATE}
          slot={settings.at("bitrate").as()}
          hints={{ none: { bitrate: "automatic" } }}
        />
        {Object.entries(FLAGS).map(([key, [title, on, off]]) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: Select is a select.
          <label key={key} class="field">
            {title}
            <Select
              value={settings.at(key).value}
              options={[
                [undefined, "automatic"],
                [true, on],
                [false, off],
              ]}
              onChange={(chosen) => settings.at(key).set(chosen)}
            />
          </label>
        ))}
      </div>
    </section>
  );
}

import { useId, useState } from "preact/hooks";
import { eventIds, folder } from "../design/design.js";
import { entryOf } from "../design/events.js";
import { Suggestions } from "../form/fields.js";

const KINDS = { plain: "Sound", variant: "Pool", loop: "Loop", take: "Take" };
const MOST_SUGGESTIONS = 30;

/** What an id stands for inside the event `owner`, in a word. */
export function kindOfSound(id: string, owner?: string): string {
  const sound = folder.value.sounds.get(id);
  if (id !== owner && entryOf(id)?.rootClip !== undefined) return "Event";
  if (!sound) return folder.value.files.has(id) ? "File" : "Missing";
  const [first, second] = sound.files;
  return second ? "Pool" : KINDS[first?.kind ?? "plain"];
}

/** Every word of the search must be in the id. */
export function matching(ids: readonly string[], search: string): string[] {
  const words = search.toLowerCase().split(/\s+/);
  return ids.filter((id) => words.every((word) => id.toLowerCase().includes(word)));
}

/** Takes the id of a sound or an event, at Enter or from its suggestions. */
export function SoundField({ label, onChoose }: { label: string; onChoose(id: string): void }) {
  const list = useId();
  const [text, setText] = useState("");
  const found = matching(eventIds.value, text);
  const take = (input: HTMLInputElement) => {
    const id = found.includes(input.value)
      ? input.value
      : found.length === 1
        ? found[0]
        : undefined;
    if (id === undefined) {
      const problem = found.length > 0 ? "Several sounds match" : "No sound matches";
      input.setCustomValidity(`${problem} "${input.value}".`);
      return void input.reportValidity();
    }
    input.value = "";
    setText("");
    onChoose(id);
  };
  return (
    <>
      <input
        type="text"
        class="sound-field"
        aria-label={label}
        placeholder={`${label}…`}
        autocomplete="off"
        list={list}
        value={text}
        data-committed={text === "" ? "" : undefined}
        onInput={({ currentTarget, inputType }) => {
          currentTarget.setCustomValidity("");
          setText(currentTarget.value);
          const isSuggestion = !inputType || inputType === "insertReplacementText";
          if (isSuggestion && found.includes(currentTarget.value)) take(currentTarget);
        }}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && text && take(currentTarget)}
      />
      <Suggestions id={list} names={found.slice(0, MOST_SUGGESTIONS)} />
    </>
  );
}

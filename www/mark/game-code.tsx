import { useRef, useState } from "preact/hooks";
import { project } from "../project/project.js";
import { baseName } from "../shared/names.js";
import { Button, Select } from "../ui/controls.js";
import type { Character } from "./character.js";
import { downloadMarkup, type Format, markupFileName } from "./markup-file.js";
import { snippet } from "./snippet.js";

const FORMATS = (["js", "ts", "json"] as const).map((format) => [format, `.${format}`] as const);

export function GameCode(props: { character: Character; clip: string; lookAhead: boolean }) {
  const { character, clip, lookAhead } = props;
  const [format, setFormat] = useState<Format>("js");
  const [copied, setCopied] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const markup = character.markup.value;
  if (!markup) return null;

  // A game beside the sound folder needs no download.
  const isOnDisk = project.folder !== undefined && project.has(character.markupPath);
  const markupFile = isOnDisk
    ? `${project.folder}/${character.markupPath}`
    : markupFileName(character.name, format);
  const code = snippet({ markupFile, clip, lookAhead, usesBank: isOnDisk || !!markup.events });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(code);
    } catch {
      // With no clipboard, as over plain HTTP, Ctrl+C is all that is left to do.
      box.current?.select();
    }
  };
  const save = () =>
    downloadMarkup(markup, format, character.files.rigs.map(baseName), character.stored.value.up);
  return (
    <>
      <section class="grow">
        <div class="row">
          <h2 class="grow">In your game</h2>
          <Button onClick={copy}>{copied === code ? "Copied" : "Copy"}</Button>
        </div>
        <textarea
          id="mark-code"
          ref={box}
          readOnly
          wrap="off"
          aria-label="Code for your game"
          value={code}
        />
      </section>
      <section class="pinned">
        <div class="row">
          <Button class="primary grow" onClick={save}>
            Download markup
          </Button>
          <Select label="Markup format" value={format} options={FORMATS} onChange={setFormat} />
        </div>
      </section>
    </>
  );
}

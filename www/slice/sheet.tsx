import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { keyOf } from "./cuts.js";
import type { Editor } from "./editor.js";
import { Tile } from "./tile.js";

interface SheetProps {
  editor: Editor;
  /** Changes whenever a cut is picked, which also gives its tile the focus. */
  picked: unknown;
  pick(index: number): void;
}

/** The contact sheet: a tile for each clip. */
export function Sheet({ editor, picked, pick }: SheetProps) {
  const { take } = editor;
  const [cuts, clips, chosen] = [take.cuts.value, take.clips.value, editor.index.value];
  const sheet = useRef<HTMLUListElement>(null);
  const lastPicked = useRef(picked);
  const pickTile = useMemo(
    () => (index: number) => {
      editor.cursor.value = undefined;
      pick(index);
    },
    [editor],
  );
  useLayoutEffect(() => {
    const tile = sheet.current?.children[chosen];
    const focus = document.activeElement;
    // What had the focus may have gone or been disabled, and Tab would start again from the top.
    const isLost = !focus || focus.matches("body, :disabled");
    const isLeftBehind = sheet.current?.contains(focus) && !tile?.contains(focus);
    if (isLost || isLeftBehind || (picked && picked !== lastPicked.current)) {
      tile?.querySelector("button")?.focus({ preventScroll: true });
    }
    lastPicked.current = picked;
    tile?.scrollIntoView({ block: "nearest" });
  }, [cuts, chosen, picked]);

  if (cuts?.length === 0) {
    return (
      <p class="empty">
        There are no cuts. Raise the sensitivity, or drag across the waveform to make one.
      </p>
    );
  }
  return (
    <ul id="slice-sheet" ref={sheet} aria-label="Clips">
      {cuts?.map((cut, index) => (
        <Tile
          key={keyOf(cut)}
          {...clips[index]}
          {...{ editor, index, start: cut.start, end: cut.end, inPool: cut.inPool }}
          isChosen={index === chosen}
          pick={pickTile}
        />
      ))}
    </ul>
  );
}

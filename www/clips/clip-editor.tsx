import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Slot } from "../design/slot.js";
import type { Clip, StoredClip } from "../design/types.js";
import { titleOf } from "../form/schema.js";
import { Button, Select } from "../ui/controls.js";
import { ClipOptions } from "./clip-options.js";
import { type Dragged, dragSource, useDropTarget } from "./dragging.js";
import { kindOfSound, SoundField } from "./sounds.js";
import * as tree from "./tree.js";

interface ClipEditorProps {
  label: string;
  slot: Slot<StoredClip>;
  /** The event that the tree belongs to, whose own id names its sound. */
  owner?: string;
}

/** A tree of clips, and the options of the chosen one. */
export function ClipEditor({ label, slot, owner }: ClipEditorProps) {
  const id = useId();
  const rootSlot = tree.slotAt(slot, []);
  const root = rootSlot.value ?? tree.EMPTY;
  const rows = tree.rowsOf(root);
  const [wanted, choose] = useState<tree.Path>([]);
  // After an undo or a removal, the nearest clip that still exists.
  const path =
    rows.findLast((row) => row.path.every((at, depth) => wanted[depth] === at))?.path ?? [];
  const chosen = tree.clipAt(root, path) as Clip;
  const index = path.at(-1) ?? 0;
  const siblings = path.length > 0 ? tree.clipAt(root, path.slice(0, -1))?.children : undefined;

  const change = (label: string, next: Clip, nextPath: tree.Path) =>
    rootSlot.set(next, { label }) && choose(nextPath);
  const add = (at: tree.Path, clip: StoredClip) =>
    change("Add a clip", ...tree.insert(root, at, clip));
  const remove = () => change("Remove a clip", tree.remove(root, path), path);
  const shift = (by: number) =>
    siblings?.[index + by] !== undefined &&
    change("Move a clip", tree.reorder(root, path, index + by), path.with(-1, index + by));
  const wrap = (type: string) =>
    tree
      .slotAt(slot, path)
      .set(tree.contain(type, [tree.shorten(chosen)]), { label: "Wrap a clip" });
  const drop = (at: tree.Path, dragged: Dragged) => {
    if ("sound" in dragged) add(at, dragged.sound);
    else if (dragged.tree === id) change("Move a clip", tree.move(root, dragged.path, at), at);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (!by) return;
    else if (event.altKey) shift(by);
    else choose(rows[rows.findIndex((row) => row.path === path) + by]?.path ?? path);
    event.preventDefault();
  };

  return (
    <fieldset class="clip-editor" aria-label={label}>
      <div
        class="tree"
        role="tree"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={`${id}-${path.join("-")}`}
        onKeyDown={onKeyDown}
        {...useDropTarget((dragged) => drop([], dragged))}
      >
        {rows.map((row) => (
          <Row
            key={`${row.path}`}
            {...{ ...row, root, owner }}
            treeId={id}
            isChosen={row.path === path}
            onChoose={() => choose(row.path)}
            onDrop={(dragged) => drop(row.path, dragged)}
          />
        ))}
      </div>
      <div class="row">
        <SoundField label="Add a sound" onChoose={(sound) => add(path, sound)} />
        <Select
          isMenu
          label="Wrap in"
          value=""
          options={[
            ["", "Wrap in…"],
            ...tree.CONTAINERS.map((kind) => [kind, titleOf(kind)] as const),
          ]}
          onChange={(kind) => kind && wrap(kind)}
        />
        <Button onClick={() => add(path, { type: tree.SILENCE, duration: 0.5 })}>
          Add silence
        </Button>
        <Button aria-label="Move up" disabled={!siblings?.[index - 1]} onClick={() => shift(-1)}>
          ↑
        </Button>
        <Button aria-label="Move down" disabled={!siblings?.[index + 1]} onClick={() => shift(1)}>
          ↓
        </Button>
        <Button disabled={tree.isEmpty(root)} onClick={remove}>
          Remove
        </Button>
      </div>
      {!tree.isEmpty(root) && <ClipOptions key={`${path}`} root={slot} path={path} owner={owner} />}
    </fieldset>
  );
}

interface RowProps {
  root: Clip;
  clip: Clip;
  path: tree.Path;
  owner?: string;
  treeId: string;
  isChosen: boolean;
  onChoose(): void;
  onDrop(dragged: Dragged): void;
}

function Row({ root, clip, path, owner, treeId, isChosen, onChoose, onDrop }: RowProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const isInUse = element.current?.parentElement === document.activeElement;
    if (isChosen && isInUse) element.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  const parent = path.length > 0 ? tree.clipAt(root, path.slice(0, -1)) : undefined;
  const name = (parent?.names as string[] | undefined)?.[path.at(-1) ?? 0];
  const kind = clip.sound === undefined ? titleOf(clip.type ?? "") : kindOfSound(clip.sound, owner);
  const notes = [
    name !== undefined && `when ${name}`,
    typeof clip.duration === "number" && `${clip.duration} s`,
    typeof clip.gain === "number" && `${clip.gain} dB`,
    typeof clip.pitch === "number" && `${clip.pitch} cents`,
  ];
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and the keys.
    <div
      ref={element}
      id={`${treeId}-${path.join("-")}`}
      role="treeitem"
      aria-level={path.length + 1}
      aria-selected={isChosen}
      style={{ marginLeft: `${path.length * 18}px` }}
      onClick={onChoose}
      {...dragSource({ tree: treeId, path })}
      {...useDropTarget(onDrop)}
    >
      {tree.isEmpty(clip) ? (
        <span class="hint">Drag a sound here</span>
      ) : (
        <>
          <span class={clip.sound === undefined ? "tag container" : "tag"}>{kind}</span>
          <span class="name">{`${clip.sound ?? clip.url ?? clip.parameter ?? ""}`}</span>
          <span class="hint">{notes.filter(Boolean).join(" · ")}</span>
        </>
      )}
    </div>
  );
}

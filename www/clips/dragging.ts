import { useState } from "preact/hooks";
import type { Path } from "./tree.js";

/** A sound from a list, or a clip of the tree whose id is `tree`. */
export type Dragged = { sound: string } | { tree: string; path: Path };

const TYPE = "application/x-heelstrike-clip";

export function dragSource(dragged: Dragged) {
  return {
    draggable: true,
    onDragStart: (event: DragEvent) => event.dataTransfer?.setData(TYPE, JSON.stringify(dragged)),
  };
}

export function useDropTarget(onDrop: (dragged: Dragged) => void) {
  const [isOver, setOver] = useState(false);
  const accept = (event: DragEvent) => {
    const isOurs = event.dataTransfer?.types.includes(TYPE) ?? false;
    if (isOurs) {
      event.preventDefault();
      event.stopPropagation();
    }
    return isOurs;
  };
  return {
    "data-drop": isOver ? "" : undefined,
    onDragOver: (event: DragEvent) => setOver(accept(event)),
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (accept(event)) onDrop(JSON.parse(event.dataTransfer?.getData(TYPE) ?? ""));
    },
  };
}

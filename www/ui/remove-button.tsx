import { useRef } from "preact/hooks";
import { project } from "../project/project.js";
import { Button } from "./controls.js";

interface Props {
  text?: string;
  paths: readonly string[];
  onRemove(paths: string[]): void;
}

/** It asks first, because Undo cannot bring a file back once the page has been closed. */
export function RemoveButton({ text = "Remove", paths, onRemove }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const present = paths.filter((path) => project.has(path));
  const remove = () => {
    dialog.current?.close();
    onRemove(present);
  };
  return (
    <>
      <Button onClick={() => (present.length > 0 ? dialog.current?.showModal() : remove())}>
        {text}
      </Button>
      <dialog
        ref={dialog}
        class="card removal"
        aria-label="Delete files"
        onKeyDown={(event) => event.stopPropagation()}
      >
        <p>
          Delete these files from {project.folder ?? "this browser"}? Undo brings them back for as
          long as this page is open.
        </p>
        <ul>
          {present.map((path) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
        <div class="row">
          <Button onClick={() => dialog.current?.close()}>Keep them</Button>
          <Button class="primary" onClick={remove}>
            Delete them
          </Button>
        </div>
      </dialog>
    </>
  );
}

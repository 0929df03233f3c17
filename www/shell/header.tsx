import { project } from "../project/project.js";
import { exportZip } from "../project/zip.js";
import { Button } from "../ui/controls.js";
import { takeStep } from "./keys.js";
import { reportError } from "./notices.js";
import { currentView, VIEW_NAMES, VIEWS } from "./views.js";

const ICON = new URL("../icon.svg", import.meta.url).href;

export function Header() {
  const [undo, redo] = [project.history.undoLabel.value, project.history.redoLabel.value];
  return (
    <header>
      <h1>
        <img src={ICON} alt="" width="24" height="24" />
        <span>heelstrike</span>
      </h1>
      <nav aria-label="Views">
        {VIEW_NAMES.map((name) => (
          <a key={name} href={`#${name}`} aria-current={currentView.value === name && "page"}>
            {VIEWS[name].title}
          </a>
        ))}
      </nav>
      <div class="project">
        <SaveState />
        <Button disabled={!undo} title={undo && `Undo: ${undo}`} onClick={() => takeStep("undo")}>
          Undo
        </Button>
        <Button disabled={!redo} title={redo && `Redo: ${redo}`} onClick={() => takeStep("redo")}>
          Redo
        </Button>
        {project.folder === undefined && (
          <>
            <Button onClick={() => exportZip().catch(reportError)}>Export zip</Button>
            <Button disabled={project.paths.value.length === 0} onClick={clear}>
              Clear
            </Button>
          </>
        )}
      </div>
    </header>
  );
}

function SaveState() {
  const { unsaved, failure, conflicts } = project.saver;
  const isStuck = failure.value !== undefined || conflicts.value.length > 0;
  const place = ` in ${project.folder ?? "this browser"}`;
  const text = unsaved.value.size === 0 ? "Saved" : isStuck ? "Not saved" : "Saving…";
  return (
    <p id="save-state" class={text === "Not saved" ? "warning" : undefined} title={text + place}>
      {text}
      {text === "Saved" && <span>{place}</span>}
    </p>
  );
}

function clear(): void {
  const question = "Remove every file from this browser? Undo brings them back until you leave.";
  if (!confirm(question)) return;
  project.edit("Clear", Object.fromEntries(project.paths.value.map((path) => [path, null])));
}

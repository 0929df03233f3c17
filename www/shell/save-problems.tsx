import { project } from "../project/project.js";
import { zipOf } from "../project/zip.js";
import { download } from "../shared/files.js";
import { Button } from "../ui/controls.js";
import { Notice } from "../ui/notice.js";
import { reportError } from "./notices.js";

export function SaveProblems() {
  const { failure, conflicts, unsaved, buildProblem } = project.saver;
  return (
    <>
      {failure.value && (
        <Notice text={`${failure.value}. The studio keeps trying, so leave this tab open.`}>
          {unsaved.value.size > 0 && (
            <Button onClick={() => downloadUnsaved().catch(reportError)}>Download my edits</Button>
          )}
        </Notice>
      )}
      {buildProblem.value && (
        <Notice text={`The game hears no edit until this is put right. ${buildProblem.value}`} />
      )}
      {conflicts.value.map((path) => (
        <Notice key={path} text={`${path} was changed outside while you were editing it.`}>
          <Button onClick={() => project.settle(path, "stored")}>Take that version</Button>
          <Button onClick={() => project.settle(path, "edited")}>Keep mine</Button>
        </Notice>
      ))}
    </>
  );
}

async function downloadUnsaved(): Promise<void> {
  const paths = [...project.saver.unsaved.value].filter((path) => project.has(path));
  download("unsaved.zip", await zipOf(paths));
}

import { useMemo, useState } from "preact/hooks";
import { pickFiles, useDrops } from "../shell/drops.js";
import type { ViewProps } from "../shell/views.js";
import { Button } from "../ui/controls.js";
import { Audition } from "./audition.js";
import { openExample, receiveDrop } from "./drops.js";
import { Editor } from "./editor.js";
import { jobs } from "./jobs.js";
import { shownTake } from "./takes.js";
import { Workbench } from "./workbench.js";

export default function SliceView({ active }: ViewProps) {
  const take = shownTake.value;
  const editor = useMemo(() => take && new Editor(take), [take]);
  const [audition] = useState(() => new Audition());
  useDrops(active, (files) => receiveDrop(files, "slice"));
  return (
    <>
      {editor ? <Workbench {...{ editor, audition, active }} /> : <Welcome />}
      <Jobs />
    </>
  );
}

function Welcome() {
  return (
    <div class="welcome">
      <svg viewBox="0 0 200 48" width="260" aria-hidden="true">
        <path d="M8 4v40M15 12v24M22 18v12M29 21v6M36 23v2M60 7v34M67 14v20M74 19v10M81 22v4M88 23v2M112 3v42M119 13v22M126 17v14M133 21v6M140 23v2M164 8v32M171 15v18M178 19v10M185 22v4M192 23v2" />
      </svg>
      <h2>Drop a recording of footsteps</h2>
      <p>
        Or of any run of hits. Each becomes a clean one-shot.
        <br />
        WAV, FLAC, MP3, Ogg, M4A and more, or a zip or a manifest from an earlier day.
      </p>
      <div class="row">
        <Button class="primary" onClick={pickFiles}>
          Choose files
        </Button>
        <Button onClick={openExample}>Use the example</Button>
      </div>
    </div>
  );
}

function Jobs() {
  return (
    <div class="overlay bottom jobs">
      {jobs.value.map((job) => (
        <div key={job} class="busy">
          <span>{`${job.name}: ${job.progress.value.stage}`}</span>
          <progress aria-label={job.name} value={job.progress.value.fraction} />
          <Button aria-label={`Cancel ${job.name}`} onClick={job.cancel}>
            Cancel
          </Button>
        </div>
      ))}
    </div>
  );
}

import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../shared/dom.js";
import { isCancelled, retryFailed } from "../shared/tasks.js";
import { useKeys } from "../shell/use-keys.js";
import { Button } from "../ui/controls.js";
import { Notice } from "../ui/notice.js";
import type { Audition } from "./audition.js";
import type { Editor } from "./editor.js";
import { Panel } from "./panel.js";
import { poolOf } from "./pool.js";
import { Sheet } from "./sheet.js";
import type { Take } from "./take.js";
import { TakeBar } from "./take-bar.js";
import { WaveEditor } from "./wave-editor.js";

/** So many clips on each side of the chosen one are made ready, so that they play at once. */
const READY_CLIPS = 6;
const SETTLE_MS = 150;

interface WorkbenchProps {
  editor: Editor;
  audition: Audition;
  active: boolean;
}

export function Workbench({ editor, audition, active }: WorkbenchProps) {
  const { take } = editor;
  const [walked, setWalked] = useState<Take>();
  const isWalking = active && walked === take;
  /** The place of a cut that was picked, until it has been measured and can be played. */
  const [picked, setPicked] = useState<{ index: number }>();
  const played = useRef(picked);
  const [cuts, index] = [editor.cuts.value, editor.index.value];
  const clip = picked && take.clips.value[picked.index];
  const pool = isWalking ? poolOf(take) : undefined;

  const pick = (at: number) => {
    editor.choose(at);
    setWalked(undefined);
    setPicked({ index: editor.index.value });
  };
  const step = (by: number) => () => {
    editor.cursor.value = undefined;
    pick(editor.index.value + by);
  };
  useKeys(active, {
    arrowleft: step(-1),
    arrowright: step(1),
    a: () => editor.add(),
    s: () => editor.split(),
    m: () => editor.merge(),
    delete: () => editor.remove(),
    backspace: () => editor.remove(),
  });

  useEffect(() => {
    if (!pool?.length) return;
    audition.walk(take, pool);
    return () => audition.stop();
  }, [isWalking, isWalking && take.clips.value]);
  useEffect(() => {
    if (!clip || played.current === picked) return;
    played.current = picked;
    audition.play(take, clip);
  }, [picked, clip]);
  useEffect(() => {
    setWalked(undefined);
    setPicked(undefined);
    audition.stop();
  }, [active, take]);
  useEffect(() => {
    const timer = setTimeout(() => {
      const near = cuts.slice(Math.max(0, index - READY_CLIPS), index + READY_CLIPS + 1);
      // A failure is reported when the clip is played.
      take.recording.clipFiles(near, take.settings.value).catch(() => {});
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [cuts, index]);

  return (
    <>
      <div class="column">
        <Problem take={take} />
        <div class="card editor">
          <TakeBar take={take} />
          <WaveEditor key={editor} {...{ editor, active, pick }} />
        </div>
        <Sheet {...{ editor, picked, pick }} />
      </div>
      <Panel {...{ editor, isWalking }} onWalk={() => setWalked(isWalking ? undefined : take)} />
    </>
  );
}

function Problem({ take }: { take: Take }) {
  const { error = take.samples().error.value, path = take.path } = take.problem.value ?? {};
  if (!error) return null;
  const text = isCancelled(error) ? "opening it was cancelled" : messageOf(error);
  return (
    <Notice text={`${path}: ${text}`}>
      <Button onClick={retryFailed}>Try again</Button>
    </Notice>
  );
}

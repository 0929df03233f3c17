// Adds dropped recordings and cuts to the project, once they are known to be good.
import { batch } from "@preact/signals";
import type { EditedManifest } from "heelstrike/slice";
import { formatJson } from "../project/json.js";
import { project } from "../project/project.js";
import { counted } from "../shared/dom.js";
import { freePathStem } from "../shared/names.js";
import { isCancelled } from "../shared/tasks.js";
import type { Dropped } from "../shell/drops.js";
import { inform, reportError } from "../shell/notices.js";
import { type CutsFile, cutOf, DELETED } from "./cuts.js";
import { asJob } from "./jobs.js";
import { cutsPathOf, takeExtension, takeStem } from "./names.js";
import { Recording } from "./recording.js";
import { ask } from "./slicer.js";
import { type Arrival, type DroppedCuts, sortDrop } from "./sort-drop.js";
import type { Take } from "./take.js";
import { shownTake, showTake, takeAt, takes } from "./takes.js";

/** Lengths that differ by less are the same take, as different decoders give it. */
const SAME_LENGTH_SECONDS = 0.1;
const REBUILT = "this take was put together from its clips; drop the recording to replace it";

const waiting: DroppedCuts[] = [];

/** The first file to open is shown, unless the user has gone on working in the meantime. */
export async function openRecordings(files: Dropped[]): Promise<void> {
  const undisturbed = new AbortController();
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => undisturbed.abort(), {
      capture: true,
      signal: undisturbed.signal,
    });
  }
  const openOne = async (arrival: Arrival) => {
    try {
      const add = await prepare(arrival);
      const shown = shownTake.value;
      batch(() => {
        const { path } = add();
        showTake(shown && undisturbed.signal.aborted ? shown.path : path);
      });
      undisturbed.abort();
    } catch (error) {
      if (!isCancelled(error)) reportError(error, arrival.recording?.name ?? arrival.cuts?.name);
    }
  };
  const arrivals = await sortDrop(files, waiting);
  if (arrivals.length === 1) await openOne(arrivals[0] as Arrival);
  else {
    await asJob("The rest of the drop", async ({ signal, onProgress }) => {
      for (const [done, arrival] of arrivals.entries()) {
        if (signal.aborted) return;
        const stage = counted(arrivals.length - done - 1, "file");
        onProgress({ stage, fraction: done / arrivals.length });
        await openOne(arrival);
      }
    });
  }
  undisturbed.abort();
}

/** Does the slow part, and gives the edit that is left to do. */
async function prepare({ recording: file, cuts }: Arrival): Promise<() => Take> {
  const stem = file ? takeStem(file.name) : cuts?.stem;
  const namesakes = takes.value.filter(({ path }) => takeStem(path) === stem);
  if (file) return prepareRecording(file, cuts, namesakes);
  if (!cuts) throw new Error("there is nothing to open");

  for (const take of stem === undefined ? [shownTake.value ?? []].flat() : namesakes) {
    if (!(await fits(take.recording, cuts.file.source?.duration))) continue;
    const restored = await restoredCuts(take.recording, cuts);
    return () => restore(take, restored, cuts.name);
  }
  const { clips, file: manifest } = cuts;
  if (!clips || !manifest.source) {
    waiting.unshift(cuts);
    const name = manifest.source?.name ?? stem ?? "a take";
    throw new Error(`it holds the cuts of ${name}: drop that recording too`);
  }
  const { duration } = manifest.source;
  const blob = await asJob(cuts.name, (work) => ask("join", work, clips, duration));
  const recording = new Recording(`${stem}.wav`, async () => blob);
  const restored = { ...(await restoredCuts(recording, cuts)), warnings: [REBUILT] };
  return () => add(recording, blob, restored);
}

async function prepareRecording(file: File, cuts: DroppedCuts | undefined, namesakes: Take[]) {
  // A copy, because a File can no longer be read once its original has changed.
  const blob = new Blob([await file.arrayBuffer()]);
  let twin: Take | undefined;
  for (const take of namesakes) if (await isSame(blob, await take.recording.blob())) twin = take;
  const name = `${takeStem(file.name)}.${takeExtension(file.name)}`;
  const recording = twin?.recording ?? new Recording(name, async () => blob);

  const { source } = await recording.found("run").done;
  const restored = cuts && (await restoredOrReported(recording, cuts));
  if (twin) return () => (cuts && restored ? restore(twin, restored, cuts.name) : twin);
  for (const take of namesakes) {
    if (!isRebuilt(take) || !(await fits(take.recording, source.duration))) continue;
    return () =>
      add(recording, blob, restored ?? { ...take.file.value, warnings: undefined }, take);
  }
  return () => add(recording, blob, restored);
}

function add(recording: Recording, blob: Blob, cuts?: CutsFile, replaced?: Take): Take {
  const paths = project.paths.value;
  const stem = replaced?.path.replace(/\.take\.[^.]*$/i, "");
  const free = stem ?? freePathStem(takeStem(recording.name), ".", paths);
  const path = `${free}.take${recording.name.slice(recording.name.lastIndexOf("."))}`;
  project.edit(`Add ${recording.name}`, {
    ...(replaced && { [replaced.path]: null }),
    [path]: blob,
    ...(cuts && { [cutsPathOf(path)]: formatJson(cuts) }),
  });
  return takeAt(path, recording);
}

function restore(take: Take, cuts: CutsFile, from: string): Take {
  const text = formatJson({ ...cuts, warnings: isRebuilt(take) ? [REBUILT] : undefined });
  project.edit(`Restore the cuts of ${take.name}`, { [take.cutsPath]: text });
  inform(`${take.name} now has the cuts of ${from}. Undo takes that back.`);
  return take;
}

/** Bad cuts do not keep their recording from opening. */
async function restoredOrReported(recording: Recording, cuts: DroppedCuts) {
  try {
    if (await fits(recording, cuts.file.source?.duration))
      return await restoredCuts(recording, cuts);
    throw new Error(`it was made from a recording of another length than ${recording.name}`);
  } catch (error) {
    if (isCancelled(error)) throw error;
    reportError(error, cuts.name);
    return undefined;
  }
}

/** The decisions in a manifest, without its figures. */
async function restoredCuts(recording: Recording, { file }: DroppedCuts): Promise<CutsFile> {
  const manifest = await (file.clips
    ? recording.checked("run", file as EditedManifest)
    : recording.found("run", file.settings)
  ).done;
  const settings = await ask("withoutDefaults", {}, manifest.settings);
  const deleted = file.excluded?.filter((span) => span?.reason === DELETED);
  return {
    settings: Object.keys(settings).length > 0 ? settings : undefined,
    source: file.clips && { duration: manifest.source.duration },
    clips: file.clips && manifest.clips.map(cutOf),
    excluded: deleted?.length ? deleted : undefined,
  };
}

function isRebuilt({ file }: Take): boolean {
  return file.value?.warnings?.includes(REBUILT) ?? false;
}

async function fits(recording: Recording, duration: number | undefined): Promise<boolean> {
  if (duration === undefined) return true;
  const { source } = await recording.found("run").done;
  return Math.abs(source.duration - duration) <= SAME_LENGTH_SECONDS;
}

async function isSame(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  return indexedDB.cmp(await a.arrayBuffer(), await b.arrayBuffer()) === 0;
}

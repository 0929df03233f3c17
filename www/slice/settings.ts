import { signal } from "@preact/signals";
import type { Manifest } from "heelstrike/slice";
import { isCancelled, type Task } from "../shared/tasks.js";
import { reportError } from "../shell/notices.js";
import { type Cut, type CutsFile, cutOf, DELETED, keyOf, type Settings } from "./cuts.js";
import { handEdits, withHandEdits } from "./keep-edits.js";
import type { Take } from "./take.js";

export const RUMBLE_HZ = 60;

interface Request {
  take: Take;
  changes: Settings;
  task?: Task<Manifest>;
}

/** Settings that have been asked for. They reach the project once their cuts are known. */
const requests = signal<Request[]>([]);

export function askedSettings(take: Take): Settings | undefined {
  return requests.value.find((request) => request.take === take)?.changes;
}

/** Resolves once every setting on show has been saved, or given up. */
export async function settingsSettled(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = requests.subscribe((all) => all.length === 0 && resolve());
  });
  stop();
}

/** Finds the hits again and keeps the hand edits, also those that are made in the meantime. */
export async function changeSettings(take: Take, more: Settings, merge?: object): Promise<void> {
  const earlier = requests.value.find((request) => request.take === take);
  const request: Request = { take, changes: { ...earlier?.changes, ...more } };
  earlier?.task?.cancel();
  requests.value = [...requests.value.filter((other) => other !== earlier), request];
  const wait = async (task: Task<Manifest>) => {
    request.task = task;
    const manifest = await task.done;
    if (!requests.value.includes(request)) throw new DOMException("overtaken", "AbortError");
    return manifest;
  };
  try {
    const settings = tidied({ ...take.settings.value, ...request.changes });
    const found = await wait(take.recording.found("run", settings));
    const keepsCuts = Object.keys(request.changes).every((key) => key === "highPass");
    const cuts = keepsCuts
      ? await sameCuts(take, settings, wait)
      : await foundCuts(take, found, wait);
    take.save("Change the settings", { settings, ...cuts }, { merge });
  } catch (error) {
    if (!isCancelled(error)) reportError(error, take.name);
  } finally {
    requests.value = requests.value.filter((other) => other !== request);
  }
}

export function discardEdits(take: Take): void {
  take.save("Discard the edits", { clips: undefined });
}

type Wait = (task: Task<Manifest>) => Promise<Manifest>;

/** The filter changes every figure, so all the cuts are measured in one go. */
async function sameCuts(take: Take, settings: Settings | undefined, wait: Wait): Promise<CutsFile> {
  await wait(take.recording.checked("run", { settings, clips: cutsNow(take) }));
  return { clips: cutsNow(take) };
}

async function foundCuts(take: Take, found: Manifest, wait: Wait): Promise<CutsFile> {
  // The cuts may date from before rumble was switched on or off, which moves what is found.
  const settings = take.settings.value;
  const origins = [await wait(take.recording.found("run", settings))];
  if (take.file.value?.clips) {
    const highPass = settings.highPass ? null : RUMBLE_HZ;
    origins.push(await wait(take.recording.found("run", tidied({ ...settings, highPass }))));
  }
  const { clips, excluded = [] } = take.file.value ?? {};
  if (!clips) return {};

  const cuts = cutsNow(take);
  const present = new Set(cuts.map(keyOf));
  const matches = (origin: Manifest) => origin.clips.filter((c) => present.has(keyOf(c))).length;
  const origin = origins.reduce((best, each) => (matches(each) > matches(best) ? each : best));
  const deletedEarlier = excluded.filter((span) => span?.reason === DELETED);
  const edits = handEdits(cuts, origin.clips.map(cutOf), deletedEarlier);
  const deleted = edits.deleted.map(({ start, end }) => ({ start, end, reason: DELETED }));
  const isEdited = edits.kept.length + deleted.length > 0;
  return {
    clips: isEdited ? withHandEdits(found.clips.map(cutOf), edits) : undefined,
    excluded: deleted.length > 0 ? deleted : undefined,
  };
}

function cutsNow({ cuts }: Take): Cut[] {
  if (!cuts.value) throw new Error("its cuts were changed outside, so the setting was not applied");
  return cuts.value;
}

function tidied(settings: Settings): Settings | undefined {
  const given = Object.entries(settings).filter(([, value]) => value !== null);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

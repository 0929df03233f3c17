import { exampleFile } from "../shared/files.js";
import { type Dropped, isRecording, isRig } from "../shell/drops.js";
import { dismissErrors, reportError } from "../shell/notices.js";
import { openRecordings } from "./opening.js";

const OF_A_RIG = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp|m?[jt]s)$/i;

/** Recordings go to Slice and rigs to Mark and hear, on whichever of the two they are dropped. */
export async function receiveDrop(files: Dropped[], view: "slice" | "mark"): Promise<undefined> {
  dismissErrors();
  const hasRig = view === "mark" || files.some(({ path }) => isRig(path));
  const forRigs: Dropped[] = [];
  for (const dropped of files) if (await isForRigs(dropped, hasRig)) forRigs.push(dropped);
  const forTakes = files.filter((dropped) => !forRigs.includes(dropped));
  const hasTake = forTakes.some(({ path }) => isRecording(path) || /\.json$/i.test(path));
  if (hasTake || forRigs.length > 0) location.hash = hasTake ? "slice" : "mark";
  await Promise.all([
    forTakes.length > 0 && openRecordings(forTakes),
    forRigs.length > 0 && import("../mark/opening.js").then(({ openRigs }) => openRigs(forRigs)),
  ]);
}

export function openExample(): void {
  exampleFile("walk.wav").then(
    (file) => openRecordings([{ path: file.name, file }]),
    (error) => reportError(error, "walk.wav"),
  );
}

async function isForRigs({ path, file }: Dropped, hasRig: boolean): Promise<boolean> {
  if (isRig(path) || /\.contacts\.\w+$/i.test(path)) return true;
  if (/\.json$/i.test(path)) return /"contacts"\s*:/.test(await file.text());
  return hasRig && OF_A_RIG.test(path) && !/(^|[/.])proof\//.test(path);
}

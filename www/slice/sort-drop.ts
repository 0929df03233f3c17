// Tells a drop's recordings from its manifests, and from the clips and pictures of those.
import type { EditedCut, Manifest } from "heelstrike/slice";
import { folderOf } from "../shared/names.js";
import type { Dropped } from "../shell/drops.js";
import { reportError } from "../shell/notices.js";
import { type CutsFile, readCuts } from "./cuts.js";
import type { PlacedClip } from "./join-clips.js";
import { takeStem } from "./names.js";

export interface DroppedCuts {
  name: string;
  file: CutsFile & { source?: Partial<Manifest["source"]> };
  /** That of its recording, if it says. */
  stem?: string;
  /** Its clips, if all of them came with it. */
  clips?: PlacedClip[];
}

export interface Arrival {
  recording?: File;
  cuts?: DroppedCuts;
}

/** `waiting` are cuts from earlier drops, whose recordings were missing. */
export async function sortDrop(files: Dropped[], waiting: DroppedCuts[]): Promise<Arrival[]> {
  const loose = new Set(files);
  const all: DroppedCuts[] = [];
  for (const dropped of files.filter(({ path }) => /\.json$/i.test(path))) {
    loose.delete(dropped);
    try {
      all.push(await readManifest(dropped, loose));
    } catch (error) {
      reportError(error, dropped.path);
    }
  }
  // The only two of a drop belong together, even if the recording has been renamed.
  const isPair = loose.size === 1 && all.length === 1 && !all[0]?.clips;
  const arrivals = [...loose].map(({ file }): Arrival => {
    const isOwn = ({ stem }: DroppedCuts) => stem === takeStem(file.name);
    const from = isPair || all.some(isOwn) ? all : waiting;
    const index = isPair ? 0 : from.findIndex(isOwn);
    return { recording: file, cuts: index < 0 ? undefined : from.splice(index, 1)[0] };
  });
  return [...arrivals, ...all.map((cuts) => ({ cuts }))];
}

/** Takes the files that the slicer wrote beside it out of `loose`. */
async function readManifest(dropped: Dropped, loose: Set<Dropped>): Promise<DroppedCuts> {
  const file: DroppedCuts["file"] = readCuts(await dropped.file.text());
  if (!Array.isArray(file.clips) && (file.clips || !file.settings)) {
    throw new Error("it is neither a slice manifest nor the cuts of a take");
  }
  const folder = folderOf(dropped.path);
  const beside = new Map(
    [...loose]
      .filter(({ path, zip }) => zip === dropped.zip && path.startsWith(folder))
      .map((each) => [each.path.slice(folder.length).normalize(), each]),
  );
  const fileOf = (clip: EditedCut) => beside.get(String(clip?.file).normalize());
  const placed = (file.clips ?? []).flatMap((clip) => {
    const blob = fileOf(clip)?.file;
    return blob ? { blob, start: clip.start, padding: clip.padding } : [];
  });
  const { files = [] } = file as Partial<Manifest>;
  const written = new Set([files, (file.clips ?? []).map((clip) => clip?.file)].flat());
  for (const [path, each] of beside) {
    if (written.has(path) || /^proof\/.*\.png$/.test(path)) loose.delete(each);
  }
  const isNamed = /\.cuts\.json$/i.test(dropped.path);
  const source = isNamed ? dropped.path : file.source?.name;
  return {
    name: dropped.zip ?? dropped.path,
    file,
    stem: typeof source === "string" ? takeStem(source) : undefined,
    clips: placed.length > 0 && placed.length === file.clips?.length ? placed : undefined,
  };
}

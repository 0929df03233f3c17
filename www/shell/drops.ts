import { useLayoutEffect, useRef } from "preact/hooks";
import { isSource } from "../../js/folder/sounds.js";
import { project } from "../project/project.js";
import { isText } from "../project/storage.js";
import type { Changes } from "../project/store.js";
import { unzip } from "../project/zip.js";
import { counted, el } from "../shared/dom.js";
import { inform, reportError } from "./notices.js";

/** A file that was dropped or picked, or that was inside such a folder or zip. */
export interface Dropped {
  /** Begins with the name of a dropped folder, but not with that of a zip. */
  path: string;
  file: File;
  /** The name of the zip that held it. */
  zip?: string;
}

/** Gives back the files that it has no use for, which are then added to the project as they are. */
type Receiver = (files: Dropped[]) => Promise<Dropped[] | undefined> | Dropped[] | undefined;

const RIG = /\.(glb|gltf|vrma?|fbx|bvh)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)|\/$/;

let receiver: { current: Receiver } | undefined;

export function isRig(path: string): boolean {
  return RIG.test(path);
}

export function isRecording(path: string): boolean {
  return isSource(path) && !isText(path);
}

/** Lets a view take the files that are dropped or picked while it is shown. */
export function useDrops(active: boolean, receive: Receiver): void {
  const latest = useRef(receive);
  latest.current = receive;
  useLayoutEffect(() => {
    if (!active) return;
    receiver = latest;
    return () => {
      if (receiver === latest) receiver = undefined;
    };
  }, [active]);
}

/** Opens the browser's file picker, and treats what is picked as dropped. */
export function pickFiles(): void {
  const picker = document.querySelector<HTMLInputElement>("#picker");
  picker?.click();
}

export function listenForFiles(): void {
  const picker = el("input", { id: "picker", type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    deliver([...(picker.files ?? [])].map((file) => ({ path: file.name, file })));
    picker.value = "";
  };
  document.body.append(picker);

  const outline = (on: boolean) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser opens the file in place of the page.
    event.preventDefault();
    outline(true);
  });
  addEventListener("dragleave", () => outline(false));
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    outline(false);
    deliver((await Promise.all([...event.dataTransfer.items].map(filesOf))).flat());
  });
}

/** Offers files to the view on show. A project that holds a bank.json skips the view. */
export async function deliver(given: Dropped[]): Promise<void> {
  const receive = receiver?.current;
  try {
    const files = (await Promise.all(given.map(expand))).flat();
    if (files.length === 0) return;
    const root = projectRoot(files);
    if (root !== undefined) {
      return await addFiles(files.map((one) => ({ ...one, path: one.path.slice(root.length) })));
    }
    if ((await Promise.all(files.map(isManifest))).includes(true)) {
      return await (await import("../slice/drops.js")).receiveDrop(files, "slice");
    }
    await addFiles((receive ? await receive(files) : files) ?? []);
  } catch (error) {
    reportError(error);
  }
}

/** Adds files under their own paths, as one step. `quiet` is for a view that shows what is new. */
export async function addFiles(files: Dropped[], { quiet = false } = {}): Promise<void> {
  if (files.length === 0) return;
  const changes: Changes = Object.create(null);
  for (const { path, file } of files) {
    // A copy, because a File can no longer be read once its original has changed.
    changes[path] = isText(path) ? await file.text() : new Blob([await file.arrayBuffer()]);
  }
  const paths = Object.keys(changes);
  const replaced = paths.filter(
    (path) => project.has(path) && project.text(path) !== changes[path],
  );
  const named = (some: string[]) => (some.length === 1 ? some[0] : counted(some.length, "file"));
  project.edit(`Add ${named(paths)}`, changes);
  if (replaced.length > 0) inform(`Replaced ${named(replaced)}. Undo takes that back.`);
  else if (!quiet) inform(`Added ${named(paths)}.`);
}

/** What the slicer wrote stands for a take and its cuts, on any view. */
async function isManifest({ path, file }: Dropped): Promise<boolean> {
  const isCandidate = isText(path) && !isSource(path);
  return isCandidate && /"format"\s*:\s*"heelstrike-slices"/.test(await file.text());
}

function projectRoot(files: Dropped[]): string | undefined {
  const design = files.find(({ path }) => /^([^/]+\/)?bank\.json$/.test(path));
  const root = design?.path.slice(0, -"bank.json".length);
  return root !== undefined && files.every(({ path }) => path.startsWith(root)) ? root : undefined;
}

async function expand(dropped: Dropped): Promise<Dropped[]> {
  if (!/\.zip$/i.test(dropped.path)) return [dropped];
  const zip = dropped.file.name;
  try {
    return (await unzip(dropped.file))
      .filter(([path]) => !HIDDEN.test(path) && !path.startsWith("/"))
      .map(([path, blob]) => ({ path, zip, file: new File([blob], path.replace(/.*\//, "")) }));
  } catch (error) {
    reportError(error, zip);
    return [];
  }
}

async function filesOf(item: DataTransferItem): Promise<Dropped[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
  try {
    const files = await filesIn(entry);
    if (files.length === 0) throw new Error("the folder is empty");
    return files;
  } catch (error) {
    reportError(error, entry.name);
    return [];
  }
}

async function filesIn(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.replace(/^\//, ""), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) break;
    children.push(...batch.filter(({ name }) => !HIDDEN.test(name)));
  }
  children.sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(children.map(filesIn))).flat();
}

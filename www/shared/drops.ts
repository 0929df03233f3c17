const RIG = /\.(glb|gltf|vrma?|fbx|bvh)$/i;
const RECORDING = /\.(wav|aif[cf]?|caf|flac|mp3|og[ag]|opus|m4a|webm)$/i;

export function isRig({ name }: File): boolean {
  return RIG.test(name);
}

export function isRecording({ name, type }: File): boolean {
  return RECORDING.test(name) || type.startsWith("audio/");
}

/** Reports the files dropped anywhere on the page, with those inside any folder. */
export function receiveDrops(onFiles: (files: File[]) => void): void {
  const outline = (on: boolean) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    // Otherwise the browser opens the file in place of the page, and the work on it.
    event.preventDefault();
    outline(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => outline(false));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    outline(false);
    const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      const itself = [item.getAsFile() ?? []].flat();
      // A folder that gives nothing is passed on as it is, so that a view names it as unreadable.
      if (!entry?.isDirectory) return itself;
      return filesIn(entry).then(
        (files) => (files.length > 0 ? files : itself),
        () => itself,
      );
    });
    const files = (await Promise.all(found)).flat();
    if (files.length > 0) onFiles(files);
  });
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) break;
    children.push(...batch.filter(({ name }) => !name.startsWith(".")));
  }
  children.sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(children.map(filesIn))).flat();
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last slash, and empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A file's name, as every file system and the studio's server will take it. */
export function safeName(name: string): string {
  return name.replace(/^[. ]+|[. ]+$|[\\/:*?"<>|\p{Cc}]/gu, "_");
}

/** `name`, or else "name-2" and so on. */
export function firstFreeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}-${count}`;
  return free;
}

/** A free name, such that no path begins with it and then `next`. */
export function freePathStem(name: string, next: string, paths: readonly string[]): string {
  return firstFreeName(name, (free) =>
    paths.some((path) => path.toLowerCase().startsWith((free + next).toLowerCase())),
  );
}

// Replaces some files of a folder all together, by way of a temporary folder inside it:
//   1. The incoming files are written to `new`, and the outgoing ones moved to `old`.
//   2. `new` is renamed `ready`. Before this a killed run is undone, and after it, finished.
//   3. The files in `ready` are moved into place.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The first release put no process id in the name. */
const TEMPORARY = /^\.heelstrike-(?:(\d+)-)?[A-Za-z0-9]{6}$/;

/** A failure leaves the folder as it was. Ctrl+C and the like wait until the end. */
export async function swap(
  folder: string,
  outgoing: string[],
  incoming: Map<string, Uint8Array>,
): Promise<void> {
  let caught: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals) => {
    caught = signal;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    swapNow(folder, outgoing, incoming);
  } finally {
    // Signals arrive when the event loop polls, which it does between two immediates.
    await setImmediate();
    await setImmediate();
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (caught) process.kill(process.pid, caught);
  }
}

/** Leaves `folder` with one whole run after a process was killed in the middle of a swap. */
export function recover(folder: string): void {
  for (const name of namesIn(folder)) {
    const [isTemporary, owner] = TEMPORARY.exec(name) ?? [];
    const aside = join(folder, name);
    if (!isTemporary || isFile(aside) || (owner && isRunning(Number(owner)))) continue;
    moveMissing(join(aside, existsSync(join(aside, "new")) ? "old" : "ready"), folder);
    rmSync(aside, { recursive: true });
  }
}

export function isFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
}

function swapNow(folder: string, outgoing: string[], incoming: Map<string, Uint8Array>): void {
  mkdirSync(folder, { recursive: true });
  const aside = mkdtempSync(join(folder, `.heelstrike-${process.pid}-`));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    renameSync(from, withFolder(to));
    moves.push([from, to]);
  };
  try {
    for (const [path, bytes] of incoming)
      writeFileSync(withFolder(join(aside, "new", path)), bytes);
    for (const path of outgoing) {
      if (isFile(join(folder, path))) move(join(folder, path), join(aside, "old", path));
    }
    move(join(aside, "new"), join(aside, "ready"));
    for (const path of incoming.keys()) move(join(aside, "ready", path), join(folder, path));
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    rmSync(aside, { recursive: true });
    throw error;
  }
  rmSync(aside, { recursive: true });
}

/** A file that has appeared in `to` since the kill is the user's, and stays. */
function moveMissing(from: string, to: string): void {
  if (isFile(from)) return;
  for (const name of namesIn(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (!isFile(source)) moveMissing(source, target);
    else if (!existsSync(target)) renameSync(source, withFolder(target));
  }
}

function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
}

function withFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

function isRunning(pid: number): boolean {
  try {
    // In a container every run may get the same id.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

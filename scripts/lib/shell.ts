import { type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "../../js/errors.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function say(step: string): void {
  // Not stdout, which `npm pack --json` needs for itself while `prepack` runs.
  console.error(`▸ ${step}`);
}

/** Runs a command with its output shown, and says whether it succeeded. */
export function attempt(command: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(command, args, { cwd: root, stdio: "inherit", ...options }).status === 0;
}

export function run(command: string, args: string[], options?: SpawnSyncOptions): void {
  if (!attempt(command, args, options)) throw new Error(`${command} ${args.join(" ")} failed`);
}

/** `run`, for steps that overlap. A `background` one gives way when cores are short. */
export async function runAsync(command: string, args: string[], background = false): Promise<void> {
  // Two progress bars would overwrite each other.
  const env = { ...process.env, CARGO_TERM_PROGRESS_WHEN: "never" };
  const child = spawn(command, args, { cwd: root, stdio: "inherit", env });
  if (background && child.pid) setPriority(child.pid, Math.min(getPriority() + 5, 19));
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed`);
}

export function prependToPath(folder: string): void {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

/** What a command prints, or `undefined` if it is missing or fails. */
export function output(command: string, args: string[]): string | undefined {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** The script behind an npm package's command, which Node can run on any platform. */
export function toolScript(packageName: string, command: string): string {
  const manifest = join(root, "node_modules", packageName, "package.json");
  const { bin } = JSON.parse(readFileSync(manifest, "utf8"));
  return join(dirname(manifest), typeof bin === "string" ? bin : bin[command]);
}

export function runTool(packageName: string, command: string, args: string[]): void {
  run(process.execPath, [toolScript(packageName, command), ...args]);
}

/** Runs a script's body, and reports a failure as one line rather than a stack. */
export async function main(body: () => Promise<void> | void): Promise<void> {
  try {
    await body();
  } catch (error) {
    console.error(`✗ ${messageOf(error)}`);
    process.exit(1);
  }
}

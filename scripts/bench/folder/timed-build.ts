import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../../lib/shell.js";

const COMMAND = [join(root, "dist/cli.js"), "build", "sound", "--out", "out", "--cache", "cache"];
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;

/** Runs the command line on `project/sound`, from its start to its exit. */
export function timedBuild(project: string) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_USAGE, ...COMMAND], {
    cwd: project,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) as string);
  const cores = (usage.userCPUTime + usage.systemCPUTime) / 1e6 / seconds;
  return { seconds, cores, megabytes: usage.maxRSS / 1000 };
}

/** The seconds from each save to the report of the build that follows it. */
export async function watchedRebuilds(
  project: string,
  rounds: number,
  save: (round: number) => void,
) {
  const child = spawn(process.execPath, [...COMMAND, "--watch", "--json"], { cwd: project });
  const [reports, seconds] = [createInterface(child.stdout), [] as number[]];
  await once(reports, "line");
  for (let round = 0; round < rounds; round++) {
    save(round);
    const start = performance.now();
    await once(reports, "line");
    seconds.push((performance.now() - start) / 1000);
  }
  child.kill();
  return seconds;
}

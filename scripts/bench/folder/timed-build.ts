import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../lib/shell.js";

const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;

/** Runs the command line on `project/sound`, from its start to its exit. */
export function timedBuild(project: string) {
  const flags = ["build", "sound", "--out", "out", "--cache", "cache"];
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, join(root, "dist/cli.js"), ...flags],
    {
      cwd: project,
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) as string);
  const cores = (usage.userCPUTime + usage.systemCPUTime) / 1e6 / seconds;
  return { seconds, cores, megabytes: usage.maxRSS / 1000 };
}

import { spawn } from "node:child_process";
import { once } from "node:events";

/**
 * Starts a program that serves until it is stopped, or until this process exits. It is ready once
 * it prints something that matches `ready`, and that match is returned.
 */
export async function startDaemon(command: string, args: string[], ready: RegExp, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, LC_ALL: "C", ...env } });
  const kill = () => child.kill();
  process.once("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  let printed = "";
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        printed += text;
        const found = ready.exec(printed);
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(`${command} did not start:\n${printed}`)), reject);
  });
  // Still drained, so that the program never blocks on a full pipe.
  for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners("data").resume();
  return {
    match,
    async stop() {
      kill();
      await exited;
    },
  };
}

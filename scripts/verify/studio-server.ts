import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../lib/shell.js";

/** Runs the built `heelstrike studio`, and waits until it says where it is. */
export async function startStudio(args = ["--port", "0"]): Promise<{ url: string; stop(): void }> {
  const server = spawn(process.execPath, [join(root, "dist/cli.js"), "studio", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return { url, stop: () => void server.kill() };
  }
  throw new Error("heelstrike studio did not start");
}

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Command, InvalidArgumentError } from "commander";
import { failure } from "../errors.js";

const HOST = "127.0.0.1";
const USUAL_PORT = 4335;

export function studioCommand(): Command {
  return new Command("studio")
    .summary("edit a sound folder's events, mix, music, cuts and marks")
    .description(
      "Serves the studio to this computer alone, until you press Ctrl+C. Every edit is saved in " +
        "the folder. With no folder, the page keeps its work in the browser.",
    )
    .argument("[folder]", "the sound folder")
    .option("--port <number>", `0 takes any free port (default: ${USUAL_PORT} if it is free)`, port)
    .action(serve);
}

async function serve(folder: string | undefined, options: { port?: number }): Promise<void> {
  const { studioHandler } = await import("../studio/handler.js");
  const server = createServer(studioHandler({ folder }));
  const listen = (port: number) => once(server.listen(port, HOST), "listening");
  await listen(options.port ?? USUAL_PORT).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (options.port === undefined) return listen(0);
    throw failure("port-in-use", `port ${options.port} is in use: choose another with --port`);
  });
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  console.log(`The studio is at ${url} (Ctrl+C stops it)`);
}

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

import { once } from "node:events";
import { createReadStream, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { failure } from "../errors.js";

const HOST = "127.0.0.1";
const USUAL_PORT = 4335;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function studioCommand(): Command {
  return new Command("studio")
    .summary("serve the page that slices, marks and plays")
    .description(
      "Serves the studio to this computer alone, until you press Ctrl+C. The page does its work " +
        "in the browser: nothing is uploaded.",
    )
    .option("--port <number>", `0 takes any free port (default: ${USUAL_PORT} if it is free)`, port)
    .action(serve);
}

async function serve(options: { port?: number }): Promise<void> {
  const folder = fileURLToPath(new URL("studio", import.meta.url));
  if (!existsSync(folder)) {
    throw failure("studio-missing", `there is no page in ${folder}: run "npm run build"`);
  }
  const files = new Map(filesIn(folder, "/")).set("/", join(folder, "index.html"));
  const server = createServer((request, response) => {
    const file = files.get(request.url?.split("?")[0] ?? "");
    if (!file) return void response.writeHead(404).end("Not found");
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache" });
    pipeline(createReadStream(file), response, () => {});
  });
  const listen = (port: number) => once(server.listen(port, HOST), "listening");
  await listen(options.port ?? USUAL_PORT).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (options.port === undefined) return listen(0);
    throw failure("port-in-use", `port ${options.port} is in use: choose another with --port`);
  });
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  console.log(`The studio is at ${url} (Ctrl+C stops it)`);
}

/** Only the page's own files have an address, so no request can name a path of its choosing. */
function filesIn(folder: string, prefix: string): [address: string, file: string][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [address, file] = [prefix + entry.name, join(folder, entry.name)];
    return entry.isDirectory() ? filesIn(file, `${address}/`) : [[address, file]];
  });
}

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

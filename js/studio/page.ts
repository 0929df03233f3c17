import { createReadStream, existsSync, readdirSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { distFolder } from "../dist-folder.js";
import { failure } from "../errors.js";
import { Refusal } from "./refusal.js";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The built page. Only its own files have an address, so no request names a path of its choosing. */
export class Page {
  readonly #files: Map<string, string>;
  readonly #html: string;

  constructor(headTag = "") {
    const folder = join(distFolder(), "studio");
    if (!existsSync(folder)) {
      throw failure("studio-missing", `there is no page in ${folder}: run "npm run build"`);
    }
    this.#files = new Map(filesIn(folder, ""));
    const html = readFileSync(join(folder, "index.html"), "utf8");
    this.#html = html.replace("</head>", (end) => headTag + end);
  }

  async answer(address: string, response: ServerResponse): Promise<void> {
    if (address === "" || address === "index.html") {
      return void response.writeHead(200, { "content-type": "text/html" }).end(this.#html);
    }
    const file = this.#files.get(address);
    if (!file) throw new Refusal(404, "Not found");
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream");
    await pipeline(createReadStream(file), response);
  }
}

function filesIn(folder: string, prefix: string): [address: string, file: string][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [address, file] = [prefix + entry.name, join(folder, entry.name)];
    return entry.isDirectory() ? filesIn(file, `${address}/`) : [[address, file]];
  });
}

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { failure } from "../errors.js";
import { ChangeFeed } from "./change-feed.js";
import { FolderFiles } from "./folder-files.js";
import { Refusal, requireOwnPage } from "./refusal.js";

/** The other end of www/project/folder-storage.ts. */
export class FolderApi {
  /** Goes into the page's head, and tells it that it has a folder. */
  readonly tag: string;
  readonly #id: string;
  readonly #files: FolderFiles;
  readonly #changes: ChangeFeed;

  constructor(folder: string) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw failure("folder-missing", `there is no folder "${folder}": make it, even if empty`);
    }
    this.#files = new FolderFiles(folder);
    const { root } = this.#files;
    this.#changes = new ChangeFeed(root);
    this.#id = createHash("sha256").update(root).digest("hex").slice(0, 16);
    const name = basename(root).replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    this.tag = `<meta name="heelstrike-folder" content="${name}" data-id="${this.#id}">`;
  }

  async answer(
    route: string,
    query: URLSearchParams,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    requireOwnPage(request);
    if (route === "GET changes") return this.#changes.add(response);
    if (request.headers["heelstrike-folder"] !== this.#id) {
      throw new Refusal(409, "the server at this address now has another folder open");
    }
    const path = query.get("path") ?? "";
    const version = String(request.headers["heelstrike-version"]);
    const expected = version === "none" ? undefined : version;
    const send = (json: object) => {
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(json));
    };
    switch (route) {
      case "GET files":
        return send(this.#files.list());
      case "GET file": {
        const content = this.#files.read(
          path,
          "heelstrike-version" in request.headers ? expected : undefined,
        );
        response.setHeader("content-type", "application/octet-stream");
        return pipeline(content, response);
      }
      case "PUT file":
        return send({ version: await this.#files.write(path, request, expected) });
      case "DELETE file":
        this.#files.delete(path, expected);
        return send({});
      default:
        throw new Refusal(404, "Not found");
    }
  }

  showBuildProblem(problem: string | undefined): void {
    this.#changes.showBuildProblem(problem);
  }

  close(): Promise<void> {
    return this.#changes.close();
  }
}

import type { IncomingMessage, ServerResponse } from "node:http";
import { messageOf } from "../errors.js";
import { FolderApi } from "./folder-api.js";
import { Page } from "./page.js";
import { Refusal, requireThisComputer } from "./refusal.js";

export interface StudioOptions {
  /** The sound folder. Without one, the page keeps its work in the browser. */
  folder?: string;
  /** The page's path, with a "/" at each end. */
  base?: string;
}

export interface StudioHandler {
  /** What is not under `base` goes to `next`, as in a Connect middleware. */
  (request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  /** Tells the page why a game's build of the folder fails, or with nothing, that it does not. */
  showBuildProblem(problem: string | undefined): void;
  close(): Promise<void>;
}

export function studioHandler({ folder, base = "/" }: StudioOptions = {}): StudioHandler {
  const api = folder === undefined ? undefined : new FolderApi(folder);
  const page = new Page(api?.tag);

  async function answer(request: IncomingMessage, response: ServerResponse, path: string) {
    response.setHeader("cache-control", "no-cache");
    response.setHeader("x-content-type-options", "nosniff");
    if (api) {
      requireThisComputer(request);
      // No other site may lay its own page over this one, to steer clicks.
      response.setHeader("content-security-policy", "frame-ancestors 'self'");
    }
    if (`${path}/` === base) return void response.writeHead(302, { location: base }).end();
    if (!path.startsWith(base)) throw new Refusal(404, "Not found");
    const address = path.slice(base.length);
    if (!api || !address.startsWith("api/")) return page.answer(address, response);
    const query = new URLSearchParams(request.url?.slice(path.length));
    await api.answer(`${request.method} ${address.slice("api/".length)}`, query, request, response);
  }

  function handle(request: IncomingMessage, response: ServerResponse, next?: () => void): void {
    const path = request.url?.split("?")[0] ?? "";
    if (next && !`${path}/`.startsWith(base)) return void next();
    answer(request, response, path).catch((error) => {
      if (response.headersSent) return void response.destroy();
      const status = error instanceof Refusal ? error.status : 500;
      response.writeHead(status, { "content-type": "text/plain; charset=utf-8" });
      response.end(messageOf(error));
    });
  }

  return Object.assign(handle, {
    showBuildProblem: (problem: string | undefined) => api?.showBuildProblem(problem),
    close: async () => api?.close(),
  });
}

import { existsSync, readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { transformSync } from "esbuild";
import sirv from "sirv";
import { root } from "./shell.js";

/** A loopback server for tests and benchmarks. */
export interface Site {
  /** An empty page whose import map resolves the built package and three. */
  url: string;
  /** Answers `path` with fixed bytes, or with a handler for slow and failing servers. */
  serve(path: string, content: Uint8Array | string | RequestListener): void;
  /** Serves a folder on disk under `prefix`, such as `/steps/`. */
  mount(prefix: string, folder: string): void;
  close(): Promise<void>;
}

const ENTRIES = ["three", "slice", "mark", "binary", "legacy", "inspector"];

export const IMPORT_MAP = JSON.stringify({
  imports: {
    heelstrike: "/dist/index.js",
    ...Object.fromEntries(ENTRIES.map((entry) => [`heelstrike/${entry}`, `/dist/${entry}.js`])),
    three: "/node_modules/three/build/three.module.js",
    "three/": "/node_modules/three/",
    "three/addons/": "/node_modules/three/examples/jsm/",
  },
});

const EMPTY_PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="importmap">${IMPORT_MAP}</script><body>`;

/** Serves the checkout. A request for `x.js` is answered from `x.ts` when that exists. */
export async function startSite(): Promise<Site> {
  const routes = new Map<string, RequestListener>();
  const folders = new Map([["/", sirv(root, { dev: true })]]);

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const route = routes.get(pathname);
    if (route) return route(request, response);
    if (pathname === "/") {
      return response.writeHead(200, { "content-type": "text/html" }).end(EMPTY_PAGE);
    }
    const source = join(root, pathname.replace(/\.js$/, ".ts"));
    if (pathname.endsWith(".js") && existsSync(source)) {
      const { code } = transformSync(readFileSync(source), { loader: "ts", target: "es2022" });
      return response.writeHead(200, { "content-type": "text/javascript" }).end(code);
    }
    const prefix = [...folders.keys()].findLast((each) => pathname.startsWith(each)) ?? "/";
    request.url = pathname.slice(prefix.length - 1);
    folders.get(prefix)?.(request, response);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    serve(path, content) {
      routes.set(path, typeof content === "function" ? content : (_, reply) => reply.end(content));
    },
    mount(prefix, folder) {
      folders.set(prefix, sirv(folder, { dev: true }));
    },
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(() => closed()));
    },
  };
}

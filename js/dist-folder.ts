import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * The folder of the package's own files, wherever the bundler has put this code among them.
 * @internal
 */
export function distFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve("heelstrike/package.json")), "dist");
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";

/** The fenced blocks of one language in a Markdown file of the project. */
export function codeBlocks(file, language) {
  const text = readFileSync(join(root, file), "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

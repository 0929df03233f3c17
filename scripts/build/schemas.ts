import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, say } from "../lib/shell.js";

const generated = join(root, "target/schemas");

/** Makes the JSON Schemas from the Rust types. The tests reuse what this compiles. */
export function generateSchemas(): void {
  say("Generating the JSON Schemas");
  const printed = execFileSync("cargo", ["run", "--all-features", "--example", "schemas"], {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated, { recursive: true });
  for (const [file, schema] of Object.entries(JSON.parse(printed))) {
    writeFileSync(join(generated, file), `${JSON.stringify(schema, null, 2)}\n`);
  }
}

/** Puts the schemas in `dist/`, as they were last generated. */
export function copySchemas(): void {
  if (existsSync(generated)) cpSync(generated, join(root, "dist/schemas"), { recursive: true });
}

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { cache } from "./rust.js";
import { attempt, output, prependToPath, root, runAsync, say } from "./shell.js";

const BINDGEN = join(root, "scripts/bindgen");

/** Compiles `scripts/bindgen` once for each version of its source, and returns the program's path. */
export async function ensureBindgen(background: boolean): Promise<string> {
  const hash = createHash("sha256");
  for (const file of ["Cargo.lock", "src/main.rs"]) hash.update(readFileSync(join(BINDGEN, file)));
  const folder = join(cache, `bindgen-${hash.digest("hex").slice(0, 16)}`);
  const program = join(folder, "bin", "bindgen");
  if (!which.sync(program, { nothrow: true })) {
    say(`Compiling the bindings generator into ${folder}, once`);
    const places = [
      "--path",
      BINDGEN,
      "--root",
      folder,
      "--target-dir",
      join(root, "target/bindgen"),
    ];
    await runAsync("cargo", ["install", "--locked", "--debug", "--quiet", ...places], background);
  }
  return program;
}

/** Puts the runner that `cargo test` needs for wasm on the PATH, compiling it if it is missing. */
export function ensureWasmTestRunner(): void {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1];
  if (!version) throw new Error("Cargo.lock does not list wasm-bindgen. Restore it from git.");
  const runner = "wasm-bindgen-test-runner";
  const folder = join(cache, `wasm-bindgen-${version}`);
  prependToPath(join(folder, "bin"));
  if (output(runner, ["--version"])?.split(" ")[1] === version) return;

  say(`Compiling ${runner} ${version} into ${folder}. This takes a few minutes, once.`);
  const install = ["install", "wasm-bindgen-cli", "--version", version];
  const unoptimised = ["--debug", "--config", "profile.dev.debug=false"];
  if (!attempt("cargo", [...install, "--bin", runner, ...unoptimised, "--root", folder])) {
    throw new Error(
      `Could not install ${runner}. It needs a C compiler and crates.io; once you have ` +
        `both, run "cargo ${install.join(" ")}" and retry.`,
    );
  }
}

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, output, prependToPath, say } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

// Outside the checkout, because these take minutes to make and every clone can share them.
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "heelstrike");

/** Installs the wasm target if it is missing. */
export function ensureRust(): void {
  if (!output("cargo", ["--version"])) {
    throw new Error("Building heelstrike needs Rust. Install it from https://rustup.rs and retry.");
  }
  ensureWasmTarget();
}

export function ensureRustLinters(): void {
  if (output("cargo", ["fmt", "--version"]) && output("cargo", ["clippy", "--version"])) return;
  say("Installing rustfmt and clippy");
  if (!attempt("rustup", ["component", "add", "rustfmt", "clippy"])) {
    throw new Error("Could not install rustfmt and clippy. Add them to your Rust toolchain.");
  }
}

function hasWasmTarget(): boolean {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function ensureWasmTarget(): void {
  if (hasWasmTarget()) return;
  const conda = join(cache, "rust-1.96.0");
  if (!existsSync(join(conda, "bin", "cargo"))) {
    say(`Installing Rust's ${WASM_TARGET} target`);
    if (attempt("rustup", ["target", "add", WASM_TARGET])) return;
    say("rustup could not add it; installing a Rust that has it from conda-forge");
    const packages = ["rust=1.96.0", `rust-std-${WASM_TARGET}=1.96.0`];
    attempt("micromamba", ["create", "-y", "-p", conda, "-c", "conda-forge", ...packages]);
  }
  prependToPath(join(conda, "bin"));
  if (!hasWasmTarget()) {
    throw new Error(
      `Could not install the ${WASM_TARGET} target. Install Rust from https://rustup.rs, ` +
        `run "rustup target add ${WASM_TARGET}" and retry.`,
    );
  }
}

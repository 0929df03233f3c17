import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { WASM_TARGET } from "../lib/rust.js";
import { root, run, runTool, say } from "../lib/shell.js";

/** Each is a Cargo feature and a Cargo profile. The value is its level for wasm-opt. */
export const WASM_FILES = { runtime: "-Oz", tools: "-O3", storage: "-Oz" };
export type WasmFile = keyof typeof WASM_FILES;

const generated = join(root, "js/wasm/generated");

/** `quick` skips link-time optimisation and wasm-opt: for development, never for figures. */
export function buildWasm(name: WasmFile, quick: boolean): void {
  say(`Compiling the ${name} wasm`);
  const compiled = compile(name, quick);
  const packedFile = join(generated, `${name}-packed.js`);
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  const stamp = `// Made from ${hash}\n`;
  if (existsSync(packedFile) && readFileSync(packedFile, "utf8").startsWith(stamp)) return;

  const bindgen = ["--target", "web", "--omit-default-module-path", "--out-dir", generated];
  run("wasm-bindgen", [...bindgen, "--out-name", name, compiled]);
  const wasm = join(generated, `${name}_bg.wasm`);
  if (!quick) {
    say(`Optimising the ${name} wasm`);
    const strip = ["--strip-debug", "--strip-producers"];
    runTool("binaryen", "wasm-opt", [WASM_FILES[name], ...strip, wasm, "-o", wasm]);
  }
  const packed = deflateRawSync(readFileSync(wasm), { level: 9, memLevel: 9 }).toString("base64");
  writeFileSync(packedFile, `${stamp}export default "${packed}";\n`);
  writeFileSync(
    join(generated, `${name}-packed.d.ts`),
    "declare const packed: string;\nexport default packed;\n",
  );
}

function compile(name: WasmFile, quick: boolean): string {
  // Panic messages hold source paths, which must not carry the builder's home into the package.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remap = JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`]);
  const settings = [`target.${WASM_TARGET}.rustflags=${remap}`];
  if (quick) {
    const faster = ["lto=false", "codegen-units=64", "incremental=true"];
    settings.push(...faster.map((setting) => `profile.${name}.${setting}`));
  }
  run("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--profile", name],
    ...["--no-default-features", "--features", name],
    ...settings.flatMap((setting) => ["--config", setting]),
  ]);
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  return join(target, WASM_TARGET, name, "heelstrike.wasm");
}

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { WASM_TARGET } from "../lib/rust.js";
import { root, runAsync, say, toolScript } from "../lib/shell.js";
import { ensureBindgen } from "../lib/wasm-bindgen.js";
import { compress, dropPanicMessages, numberNames, SIZE_PASSES } from "./shrink.js";

/** Each is a Cargo feature and a Cargo profile. The value says whether games download it. */
export const WASM_FILES = { runtime: true, tools: false, storage: true };
export type WasmFile = keyof typeof WASM_FILES;

const generated = join(root, "js/wasm/generated");

interface Job {
  name: WasmFile;
  quick: boolean;
  background: boolean;
}

/**
 * The tools wasm takes longer than all the rest, and mostly on one core, so the rest is done beside
 * it. `quick` skips link-time optimisation and wasm-opt: for development, never for figures.
 */
export async function buildWasm(names: WasmFile[], quick: boolean): Promise<void> {
  if (names.length === 0) return;
  const withTools = names.includes("tools");
  const bindgen = ensureBindgen(withTools);
  const build = async (name: WasmFile) => {
    const job = { name, quick, background: withTools && name !== "tools" };
    await pack(job, await compile(job), await bindgen);
  };
  const buildTheRest = async () => {
    await bindgen;
    for (const name of names) if (name !== "tools") await build(name);
  };
  // Settled first, so that a failure leaves no compiler running.
  const results = await Promise.allSettled([withTools && build("tools"), buildTheRest()]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

async function pack({ name, quick, background }: Job, compiled: string, bindgen: string) {
  const packedFile = join(generated, `${name}-packed.js`);
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  const stamp = `// Made from ${hash}\n`;
  if (existsSync(packedFile) && readFileSync(packedFile, "utf8").startsWith(stamp)) return;

  await runAsync(bindgen, [compiled, generated, name], background);
  const wasm = join(generated, `${name}_bg.wasm`);
  if (!quick) {
    say(`Shrinking the ${name} wasm`);
    if (WASM_FILES[name]) await dropPanicMessages(wasm);
    const passes = [...(WASM_FILES[name] ? SIZE_PASSES : []), "--strip-debug", "--strip-producers"];
    const wasmOpt = toolScript("binaryen", "wasm-opt");
    await runAsync(process.execPath, [wasmOpt, ...passes, wasm, "-o", wasm], background);
    numberNames(wasm, join(generated, `${name}.js`));
  }
  const packed = compress(readFileSync(wasm), WASM_FILES[name]).toString("base64");
  writeFileSync(packedFile, `${stamp}export default "${packed}";\n`);
  writeFileSync(
    join(generated, `${name}-packed.d.ts`),
    "declare const packed: string;\nexport default packed;\n",
  );
}

async function compile({ name, quick, background }: Job): Promise<string> {
  say(`Compiling the ${name} wasm`);
  // Panic messages hold source paths, which must not carry the builder's home into the package.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remap = JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`]);
  const settings = [`target.${WASM_TARGET}.rustflags=${remap}`];
  if (quick) {
    const faster = ["lto=false", "codegen-units=64", "incremental=true"];
    settings.push(...faster.map((setting) => `profile.${name}.${setting}`));
  }
  const args = [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--profile", name],
    ...["--no-default-features", "--features", name],
    ...settings.flatMap((setting) => ["--config", setting]),
  ];
  await runAsync("cargo", args, background);
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  return join(target, WASM_TARGET, name, "heelstrike.wasm");
}

// Builds the package. For development: `--only runtime` (repeatable, or `none`) and `--quick`.
import { parseArgs } from "node:util";
import { buildPackage } from "./build/package.js";
import type { WasmFile } from "./build/wasm.js";
import { main } from "./lib/shell.js";

await main(async () => {
  const { values } = parseArgs({
    options: { only: { type: "string", multiple: true }, quick: { type: "boolean" } },
  });
  const only = values.only?.filter((name) => name !== "none") as WasmFile[] | undefined;
  await buildPackage({ only, quick: values.quick });
});

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "../lib/rust.js";
import { output, root } from "../lib/shell.js";

interface Component {
  name: string;
  version: string;
  license: string;
  repository: string;
  folder: string;
}

/** Font licences go by their own names. */
const NOTICE_FILE = /(^|[\\/])(licen[cs]e|copying|notice)[^\\/]*$|^fonts[\\/].*\.txt$/i;

const PREAMBLE = `heelstrike's JavaScript and WebAssembly include the software below, unmodified,
and parts of Rust's standard library (MIT OR Apache-2.0, https://github.com/rust-lang/rust).
The source of each is at the address given. Packages that npm installs beside heelstrike
carry their own notices.`;

/** Code that a bundled file has inside it, under a licence that its package does not carry. */
const EMBEDDED = [
  {
    within: /wasm-media-encoders/,
    heading: "LAME (LGPL-2.0-or-later) https://lame.sourceforge.io",
    text: () => `Copyright (c) The LAME Project. Only the studio page holds it, in a file of its own, as built
by https://github.com/arseneyr/wasm-media-encoders. To use another build, replace that package
and build the page again.\n\n${storedLicence("LGPL-2.0.txt")}`,
  },
  {
    within: /wasm-media-encoders/,
    heading: "libvorbis and libogg (BSD-3-Clause) https://xiph.org",
    text: () => storedLicence("Xiph.txt"),
  },
  {
    within: /DRACOLoader/,
    heading: "Draco (Apache-2.0) https://github.com/google/draco",
    text: () => "Copyright The Draco Authors. The Apache License 2.0 is given in full above.",
  },
  {
    within: /meshopt_decoder/,
    heading: "meshoptimizer (MIT) https://github.com/zeux/meshoptimizer",
    text: () => "Copyright (c) Arseny Kapoulkine. The MIT License is given in full above.",
  },
];

/** Writes the licence of everything compiled or bundled in. `modules` are the bundlers' inputs. */
export function writeNotices(modules: string[]): void {
  const byText = new Map<string, string[]>();
  for (const component of [...crates(), ...npmPackages(modules)]) {
    const { name, version, license, repository } = component;
    const text = noticesOf(component);
    byText.set(text, [
      ...(byText.get(text) ?? []),
      `${name} ${version} (${license}) ${repository}`,
    ]);
  }
  const sections = [...byText].map(([text, users]) => `${users.join("\n")}\n\n${text}`);
  for (const { within, heading, text } of EMBEDDED) {
    if (modules.some((path) => within.test(path))) sections.push(`${heading}\n\n${text()}`);
  }
  const rule = `\n\n${"=".repeat(80)}\n\n`;
  writeFileSync(
    join(root, "dist/THIRD-PARTY-NOTICES.txt"),
    `${[PREAMBLE, ...sections].join(rule)}\n`,
  );
}

function storedLicence(file: string): string {
  return readFileSync(join(root, "scripts/build/licences", file), "utf8").trimEnd();
}

function crates(): Component[] {
  const metadata = output("cargo", [
    "metadata",
    "--format-version=1",
    "--filter-platform",
    WASM_TARGET,
  ]);
  const linked = output("cargo", [
    "tree",
    "--target",
    WASM_TARGET,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  ]);
  if (!metadata || !linked)
    throw new Error("cargo could not list the crates for the licence notices");
  const names = new Set(linked.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const packages: (Component & { manifest_path: string; source: string | null })[] =
    JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version, source }) => source && names.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackages(modules: string[]): Component[] {
  const names = modules.flatMap(
    (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  return [...new Set(names)].sort().map((name) => {
    const folder = join(root, "node_modules", name);
    const { version, license, repository } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    return { name, version, license, repository: repository?.url ?? repository, folder };
  });
}

function noticesOf({ folder }: Component): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    NOTICE_FILE.test(file),
  );
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  return (
    [...new Set(texts)].join("\n\n") ||
    "Its package holds no licence text; the terms are those named above."
  );
}

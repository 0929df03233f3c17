// Fits the slicer's weights on one-shots from Debian's games, and scores it on others.
// It needs apt-get and dpkg-deb, and installs nothing.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { ensureRust } from "./lib/rust.js";
import { main, output, root, run, say } from "./lib/shell.js";

const PACKAGES = [
  "asterisk-core-sounds-en-wav",
  "ktuberling-data",
  "minetest-data",
  "openarena-data",
  "sonic-pi-samples",
  "ufoai-sound",
];
const ARCHIVES = ["usr/share/games/openarena/baseoa/pak0", "usr/share/games/ufoai/base/0snd"];

const folder = join(root, "target/one-shots");
const complete = join(folder, "complete");

await main(() => {
  ensureRust();
  if (!existsSync(complete)) fetchOneShots();
  const fit = ["run", "--example", "fit", "--", folder];
  run("cargo", ["build", "--example", "fit"]);
  say("Fitting the weights");
  const weights = output("cargo", [...fit, "weights"]);
  if (!weights) throw new Error(`cargo ${fit.join(" ")} weights failed`);
  writeFileSync(join(root, "src/slice/detect/weights.rs"), `${weights}\n`);
  say("Scoring them on the other one-shots");
  run("cargo", [...fit, "scores"]);
});

function fetchOneShots(): void {
  say(`Downloading ${PACKAGES.join(", ")} (150 MB)`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  run("apt-get", ["download", ...PACKAGES], { cwd: folder });
  for (const file of readdirSync(folder)) run("dpkg-deb", ["-x", file, "."], { cwd: folder });
  for (const archive of ARCHIVES) {
    const sounds = unzipSync(readFileSync(join(folder, `${archive}.pk3`)), {
      filter: ({ name }) => /^sound\/[\w/-]+\.(wav|ogg)$/.test(name),
    });
    for (const [name, bytes] of Object.entries(sounds)) {
      const file = join(folder, archive, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
  }
  writeFileSync(complete, "");
}

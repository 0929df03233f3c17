// Writes js/engine/probes.ts. Run it again only if the build's encoders come to frame a file otherwise.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeMp3, fileOfRuns } from "../js/build/encode.js";
import { SAMPLE_RATE } from "../js/build/tasks.js";
import { Encoding, startTools } from "../js/wasm/tools.js";
import { root } from "./lib/shell.js";

const PULSE_AT = 0.01;
const PULSE_FRAMES = 12;
const LOWEST_BITRATE = 16;

startTools();
const pulse = Float32Array.from(
  { length: 2 * PULSE_AT * SAMPLE_RATE },
  (_, frame) => Math.exp(-(((frame - PULSE_AT * SAMPLE_RATE) / PULSE_FRAMES) ** 2)) / 2,
);
const encoding = new Encoding([pulse], SAMPLE_RATE, {});
const mp3 = await encodeMp3(encoding.nextRun(), LOWEST_BITRATE);
const runs = { ogg: encoding.opusRun(2000 * LOWEST_BITRATE), mp3 };
const lines = (["ogg", "mp3"] as const).map(
  (format) =>
    `  ${format}: "${Buffer.from(fileOfRuns(format, runs[format], 1)).toString("base64")}",`,
);
writeFileSync(
  join(root, "js/engine/probes.ts"),
  `// Written by scripts/probes.ts: files as \`heelstrike build\` makes them, silent but for one pulse.

export const PULSE_AT = ${encoding.layout().lead + PULSE_AT};

export const PROBES = {
${lines.join("\n")}
};
`,
);

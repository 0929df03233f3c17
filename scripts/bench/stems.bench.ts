// Four stereo stems of ten minutes, built and then played as a score in a real-time context.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../lib/browsers.js";
import { startSite } from "../lib/site.js";
import { writeSource } from "./folder/sources.js";
import { timedBuild } from "./folder/timed-build.js";

const STEMS = ["drums", "bass", "pads", "lead"];
const SECONDS = 600;
const PLAYED = 45;

const project = mkdtempSync(join(tmpdir(), "heelstrike-bench-"));
for (const [seed, name] of STEMS.entries())
  writeSource(join(project, `sound/${name}.wav`), seed, SECONDS, 2, true);
const clip = { type: "BlendContainerAudioClip", children: STEMS };
const scores = [{ id: "score", bpm: 120, sections: { all: { clip, bars: SECONDS / 2 } } }];
writeFileSync(join(project, "sound/bank.json"), JSON.stringify({ scores }));
const { seconds, megabytes } = timedBuild(project);
console.log(`Built in ${seconds.toFixed(0)} s and ${megabytes.toFixed(0)} MB`);

const site = await startSite();
site.mount("/sound/", join(project, "out"));
const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage();
await page.goto(site.url);
const figures = await page.evaluate(`(async () => {
  const { AudioEngine } = await import("heelstrike");
  const audio = new AudioEngine({ context: new AudioContext({ sampleRate: 48000 }) });
  await audio.preload(await audio.loadBank("/sound/bank.json"));
  const requests = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".ogg"));
  const music = audio.playScore("score");
  let [most, waits] = [0, 0];
  while (music.time < ${PLAYED}) {
    await new Promise((wake) => setTimeout(wake, 5));
    most = Math.max(most, audio.stats().decodedBytes);
    waits += music.time > 0.1 && music.state !== "playing";
  }
  return {
    "requests before it starts": requests.length,
    "KB before it starts": Math.round(requests.reduce((sum, each) => sum + each.encodedBodySize, 0) / 1000),
    "most decoded MB": most / 1e6,
    "× decoding them whole": most / (${STEMS.length * SECONDS} * 48000 * 8),
    "looks that found it waiting": waits,
  };
})()`);
console.table(figures);
await browser.close();
await site.close();
rmSync(project, { recursive: true });

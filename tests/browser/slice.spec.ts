import { slice } from "heelstrike/slice";
import { footstepTake } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";

const take = footstepTake({ steps: 6 });

for (const format of ["wav", "ogg", "mp3"] as const) {
  test(`the browser decodes ${format} clips with no delay`, async ({ page, site }) => {
    const { manifest, files } = await slice(take.wav, { format });
    for (const [file, bytes] of files) site.serve(`/steps/${file}`, bytes);
    await page.goto(site.url);
    const heard = await page.evaluate(async (files) => {
      const context = new OfflineAudioContext(1, 1, 48_000);
      const measure = async (file) => {
        const response = await fetch(`/steps/${file}`);
        const buffer = await context.decodeAudioData(await response.arrayBuffer());
        const levels = buffer.getChannelData(0).map(Math.abs);
        const loud = Math.max(...levels) / 5;
        return levels.findIndex((level) => level > loud) / 48_000;
      };
      return Promise.all(files.map(measure));
    }, manifest.files);

    expect(heard).toHaveLength(6);
    for (const [index, { start }] of manifest.clips.entries()) {
      expect(Math.abs(heard[index] - (take.attacks[index] - start))).toBeLessThan(0.001);
    }
  });
}

test("loadPool plays exactly the pool, on time and level", async ({ page, site }) => {
  const { manifest, files } = await slice(take.wav, { name: "шаги #1", format: "mp3", pool: 3 });
  const fetched = new Set();
  for (const [file, bytes] of files) {
    site.serve(`/steps/${encodeURIComponent(file)}`, (_, reply) => {
      fetched.add(file);
      reply.end(bytes);
    });
  }
  await page.goto(site.url);
  const steps = await page.evaluate(async () => {
    const { AudioEngine } = await import("heelstrike");
    const context = new OfflineAudioContext(1, 12 * 24_000, 48_000);
    const audio = new AudioEngine({ context, seed: 1 });
    const pool = await audio.loadPool("/steps/manifest.json", { pitchRandom: 0 });
    for (let step = 0; step < 12; step++) audio.playEvent(pool, { when: step / 2, gain: -12 });
    const samples = (await context.startRendering()).getChannelData(0);
    return Array.from({ length: 12 }, (_, step) => {
      const levels = samples.subarray(step * 24_000, (step + 1) * 24_000).map(Math.abs);
      const peak = Math.max(...levels);
      const attack = levels.findIndex((level) => level > peak / 5) / 48_000;
      return { attack, db: Math.round(200 * Math.log10(peak)) / 10 };
    });
  });

  const pool = manifest.clips.filter((clip) => clip.inPool).map((clip) => clip.file);
  expect([...fetched].sort()).toEqual(["manifest.json", ...pool]);
  const levels = steps.map(({ db }) => db);
  expect(new Set(levels).size).toBe(3);
  expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(4);
  for (const { attack } of steps) expect(Math.abs(attack - 0.011)).toBeLessThan(0.002);
});

test("a worker slices a File as Node does, and a message aborts it", async ({ page, site }) => {
  site.serve("/walk.wav", take.wav);
  site.serve("/worker.js", (_, reply) =>
    reply.writeHead(200, { "content-type": "text/javascript" }).end(`
      import { slice } from "/dist/slice.js";
      const file = new File([await (await fetch("/walk.wav")).blob()], "walk.wav");
      const { manifest } = await slice(file);
      const controller = new AbortController();
      onmessage = () => controller.abort();
      postMessage({ manifest });
      const long = { channels: [new Float32Array(1e8)], sampleRate: 48000 };
      const outcome = await slice(long, { signal: controller.signal }).catch((error) => error);
      postMessage({ error: outcome.name });
    `),
  );
  await page.goto(site.url);
  const messages = await page.evaluate(async () => {
    const worker = new Worker("/worker.js", { type: "module" });
    const next = () => new Promise((got) => worker.addEventListener("message", got));
    const first = await next();
    worker.postMessage("stop");
    return [first.data, (await next()).data];
  });
  const { manifest } = await slice(take.wav, { name: "walk.wav" });
  expect(messages).toEqual([{ manifest }, { error: "AbortError" }]);
});

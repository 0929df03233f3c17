// What the engine costs a game, beside hand-written WebAudio, howler and three's own audio.
import { loadavg } from "node:os";
import { chromium, type Page } from "@playwright/test";
import { shippedSize } from "../build/bundle.js";
import { toneWav } from "../examples/tone.js";
import { chromiumOptions } from "../lib/browsers.js";
import { IMPORT_MAP, startSite } from "../lib/site.js";
import type { churn, fire } from "./engine/churn.js";
import type { ContenderName } from "./engine/contenders.js";
import type { crowd, oneShots } from "./engine/workloads.js";

const ROUNDS = 5;
const NAMES: ContenderName[] = ["heelstrike", "hand-written", "howler", "three"];

const site = await startSite();
site.serve("/shot.wav", toneWav(0.05));
site.serve("/hum.wav", toneWav(1, 0.01));
site.serve("/bench.html", (_, response) => {
  // Isolation sharpens performance.now() from 100 µs to 5 µs.
  response.writeHead(200, {
    "content-type": "text/html",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  });
  response.end(`<script type="importmap">${IMPORT_MAP}</script>
    <script src="/node_modules/howler/dist/howler.js"></script>`);
});
const launch = chromiumOptions();
const browser = await chromium.launch({
  ...launch,
  args: [...launch.args, "--js-flags=--expose-gc"],
});

async function inFreshPage<T>(body: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  await page.goto(`${site.url}bench.html`);
  return body(page).finally(() => page.close());
}

function call<F extends (...args: never[]) => unknown>(
  page: Page,
  file: string,
  name: string,
  ...args: Parameters<F>
) {
  const code = `import("/scripts/bench/engine/${file}.js").then((m) => m.${name}(...${JSON.stringify(args)}))`;
  return page.evaluate(code) as Promise<Awaited<ReturnType<F>>>;
}

/** Runs the cases in turn, several times over, and keeps each one's middle result. */
async function interleave<C, R>(
  cases: C[],
  run: (page: Page, each: C) => Promise<R>,
  cost: (result: R) => number,
) {
  const results = cases.map((): R[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, each] of cases.entries())
      results[index]?.push(await inFreshPage((page) => run(page, each)));
  }
  return results.map((runs) => runs.sort((a, b) => cost(a) - cost(b))[ROUNDS >> 1] as R);
}

const round = (value: number, digits: number) => Number(value.toFixed(digits));

const FRAMES = 150;
const SHOTS_A_FRAME = 20;

/** `whole` is the thread's CPU time, so it includes each library's timers, events and garbage. */
async function timeOneShots(page: Page, name: ContenderName, spatial: boolean) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === "TaskDuration")?.value ?? NaN;
  };
  const run = async (who: ContenderName | null) => {
    const before = await busySeconds();
    const result = await call<typeof oneShots>(
      page,
      "workloads",
      "oneShots",
      who,
      spatial,
      FRAMES,
      SHOTS_A_FRAME,
    );
    return { ...result, busy: (await busySeconds()) - before };
  };
  await page.evaluate('import("/scripts/bench/engine/workloads.js").then(() => {})');
  const [empty, _warmUp, loaded] = [await run(null), await run(name), await run(name)];
  return { ...loaded, whole: (1e6 * (loaded.busy - empty.busy)) / (FRAMES * SHOTS_A_FRAME) };
}

async function benchOneShots(spatial: boolean): Promise<void> {
  const results = await interleave(
    NAMES,
    (page, name) => timeOneShots(page, name, spatial),
    (result) => result.whole,
  );
  console.log(`One-shots, ${spatial ? "3D" : "2D"}: main-thread time for each`);
  console.table(
    results.map(({ whole, inCalls, startsForEach }, index) => ({
      library: NAMES[index],
      "µs in all": round(whole, 1),
      "heelstrike ÷ that": round((results[0]?.whole ?? NaN) / whole, 2),
      "µs in its calls": round(inCalls, 1),
      "heelstrike ÷ this": round((results[0]?.inCalls ?? NaN) / inCalls, 2),
      "start() calls": round(startsForEach, 2),
    })),
  );
}

async function benchCrowds(): Promise<void> {
  const cases = [
    ...NAMES.map((name) => ({ name, size: 1000 })),
    { name: "heelstrike" as const, size: 10_000 },
    { name: "heelstrike, bound" as const, size: 1000 },
    { name: "heelstrike, 50 zones" as const, size: 1000 },
    { name: "heelstrike, 500 zones" as const, size: 10_000 },
  ];
  const results = await interleave(
    cases,
    (page, { name, size }) => call<typeof crowd>(page, "workloads", "crowd", name, size),
    (result) => result.milliseconds,
  );
  console.log("Looping emitters, all moving every frame: main-thread time for a frame");
  console.table(
    results.map((result, index) => ({
      library: cases[index]?.name,
      emitters: cases[index]?.size,
      ms: round(result.milliseconds, 3),
      "÷ howler's 1,000": round(
        result.milliseconds / (results[NAMES.indexOf("howler")]?.milliseconds ?? NaN),
        3,
      ),
      "audio clock ÷ real time": round(result.clockSpeed, 2),
      "live sources": result.liveSources,
      "occluder calls a frame": round(result.askedEachFrame, 1),
      "of the 32 nearest": result.nearestSounding,
    })),
  );
}

async function benchMemory(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const after = async (job: "churn" | "fire", size: number) => {
    const levels = await call<typeof churn | typeof fire>(page, "churn", job, size);
    await session.send("HeapProfiler.collectGarbage");
    return { ...levels, heapBytes: (await session.send("Runtime.getHeapUsage")).usedSize };
  };
  console.log("What stays behind");
  console.table({
    // As long as the run, since wasm memory rises to the most that ever awaited the collector.
    "after 100,000 triggers": await after("churn", 100_000),
    "after 100,000 more": await after("churn", 100_000),
    "in automatic fire, after 1 minute": await after("fire", 60),
    "after 11 minutes": await after("fire", 660),
  });
}

console.log(`Chromium ${browser.version()}, load average ${round(loadavg()[0] ?? 0, 1)}`);
await benchOneShots(false);
await benchOneShots(true);
await benchCrowds();
await inFreshPage(benchMemory);
console.log(`A game ships ${round((await shippedSize()) / 1000, 1)} KB, minified and gzipped`);
await browser.close();
await site.close();

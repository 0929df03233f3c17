// Runs each job of `growth/jobs.ts` at 1× and 10× its size, and fails if its cost outgrows that.
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../lib/browsers.js";
import { startSite } from "../lib/site.js";
import { JOBS } from "./growth/jobs.js";

const ROUNDS = 9;
const MOST_GROWTH = 15;

const site = await startSite();
const launch = chromiumOptions();
const browser = await chromium.launch({
  ...launch,
  args: [...launch.args, "--js-flags=--expose-gc"],
});

/** The least milliseconds at each scale. It is processor time, so a busy machine adds little. */
async function measure(name: string): Promise<[small: number, large: number]> {
  const page = await browser.newPage();
  await page.goto(site.url);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? NaN);
  };
  const time = async (expression: string) => {
    const before = await busy();
    await page.evaluate(`(async () => void (await ${expression}))()`);
    return (await busy()) - before;
  };
  const timeJob = async (scale: number) => {
    await page.evaluate(`import("/scripts/bench/growth/jobs.js").then(async (jobs) => {
      window.work = await jobs.prepareJob(${JSON.stringify(name)}, ${scale});
    })`);
    return time("work()");
  };
  let [empty, small, large] = [Infinity, Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    large = Math.min(large, await timeJob(10));
    small = Math.min(small, await timeJob(1));
    empty = Math.min(empty, await time("0"));
  }
  await page.close();
  return [small - empty, large - empty];
}

const rows = [];
for (const [job, { size }] of Object.entries(JOBS)) {
  const [small, large] = await measure(job);
  rows.push({
    job,
    n: size,
    "ms at n": Number(small.toFixed(2)),
    "ms at 10n": Number(large.toFixed(2)),
    growth: Number((large / small).toFixed(1)),
  });
}
console.log(`Chromium ${browser.version()}: main-thread time as a job grows tenfold`);
console.table(rows);
await browser.close();
await site.close();

for (const { job, growth } of rows.filter(({ growth }) => growth > MOST_GROWTH)) {
  console.error(`"${job}" grew ${growth}×, and the limit is ${MOST_GROWTH}×`);
  process.exitCode = 1;
}

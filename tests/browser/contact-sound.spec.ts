import { recordPlaybacks } from "heelstrike/playwright";
import { quantile, timingErrors } from "../../scripts/bench/timing/errors.js";
import { expect, test } from "../support/fixtures.js";

test("with look-ahead, real sounds start nearer their poses than a frame can start them", async ({
  page,
  site,
}) => {
  const playbacks = await recordPlaybacks(page);
  await page.goto(site.url);
  const walk = await page.evaluate(async () =>
    (await import("/scripts/bench/timing/walkers.js")).walk("30 fps", 3),
  );
  const started = await playbacks.read();
  const [early, plain] = [true, false].map((lookAhead) => timingErrors(walk, started, lookAhead));
  expect(early.gaps.length).toBeGreaterThan(15);
  expect(quantile(early.gaps, 0.5)).toBeLessThan(quantile(plain.gaps, 0.5));
  expect(Math.abs(quantile(early.delays, 0.5))).toBeLessThan(quantile(plain.delays, 0.5));
});

import { joinQueue } from "../../js/engine/request-queue.js";
import { expect, test } from "../support/fixtures.js";

/** How many of 100 requests are under way once the first has ended. Nothing is fetched. */
async function runningAfterFirst(origin, nextHopProtocol) {
  const turns = Array.from({ length: 100 }, (_, index) => joinQueue(`${origin}/${index}.wav`));
  let running = -1;
  for (const { granted } of turns) granted.then(() => running++);
  performance.getEntriesByName = () => [{ nextHopProtocol }];
  try {
    turns[0].leave();
  } finally {
    delete performance.getEntriesByName;
  }
  await new Promise(setImmediate);
  return running;
}

test("a server gets more requests at once only when it is seen to share a connection", async () => {
  expect(await runningAfterFirst("https://one.test", "http/1.1")).toBe(5);
  expect(await runningAfterFirst("https://hidden.test", "")).toBe(5);
  expect(await runningAfterFirst("https://two.test", "h2")).toBe(31);
  expect(await runningAfterFirst("https://three.test", "h3")).toBe(31);
});

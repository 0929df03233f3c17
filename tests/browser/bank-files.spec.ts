import { expect, test } from "../support/fixtures.js";

test("the stored banks load by URL, the binary one once its reader is imported", async ({
  page,
  site,
}) => {
  await page.goto(site.url);
  const outcomes = await page.evaluate(async () => {
    const { AudioEngine } = await import("heelstrike");
    const audio = new AudioEngine({ context: new OfflineAudioContext(2, 128, 48_000) });
    const load = (file) =>
      audio.loadBank(`/tests/fixtures/v1/${file}`).then(
        (bank) => `${bank.id} at speed ${audio.getParameter("speed")}`,
        (error) => error.code,
      );
    const early = await load("bank.bin");
    await import("heelstrike/binary");
    return [early, await load("bank.bin"), await load("bank.json"), await load("event.bin")];
  });
  const loaded = "level-1 at speed 12.5";
  expect(outcomes).toEqual(["binary-not-imported", loaded, loaded, "invalid-definition"]);
});

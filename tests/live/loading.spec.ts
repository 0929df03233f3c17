import { toneWav } from "../../scripts/examples/tone.js";
import { expect, test } from "./fixture.js";

const TONE = toneWav(0.01);

/** Leaves `events(count, path)`, and `outcome`, which gives a load's error as text. */
function addHelpers() {
  window.events = (count, path) => Array.from({ length: count }, (_, n) => sound(`${path}?${n}`));
  window.outcome = (load) =>
    load.then(
      () => "loaded",
      ({ code, message }) => `${code}: ${message}`,
    );
}

test.beforeEach(({ page }) => page.evaluate(addHelpers));

test("2,000 files all load, with few requests open at once", async ({ page, site }) => {
  test.slow();
  site.serve("/tone.wav", TONE);
  const result = await page.evaluate(async () => {
    let [open, most, loaded] = [0, 0, 0];
    const { fetch } = window;
    window.fetch = (...request) => {
      most = Math.max(most, ++open);
      return fetch(...request).finally(() => open--);
    };
    const onProgress = (progress) => ({ loaded } = progress);
    const audio = new h.AudioEngine();
    return [await outcome(audio.preload(events(2000, "tone.wav"), { onProgress })), loaded, most];
  });
  expect(result).toEqual(["loaded", 2000, 5]);
});

test("a file that only waits its turn does not time out", async ({ page, site }) => {
  // Each answer takes a tenth of the timeout, and all of them together take longer than it.
  site.serve("/slow.wav", (_, response) => setTimeout(() => response.end(TONE), 500));
  const result = await page.evaluate(() =>
    outcome(new h.AudioEngine({ loadTimeout: 5 }).preload(events(80, "slow.wav"))),
  );
  expect(result).toBe("loaded");
});

test("a play and a bank go ahead of a preload, and unloading empties the queue", async ({
  page,
  site,
}) => {
  const asked = [];
  site.serve("/held.wav", (request) => asked.push(request.url));
  site.serve("/bank.json", "{}");
  const result = await page.evaluate(async () => {
    const audio = await running({ loadTimeout: 600 });
    const [level, shot] = [events(50, "held.wav"), sound("short.wav")];
    const loading = outcome(audio.preload([...level, shot]));
    const reason = await audio.playEvent(shot, { maxLate: Infinity }).ended;
    await audio.loadBank("bank.json");
    audio.unload(level);
    return [reason, await loading, await outcome(audio.preload(sound("long.wav")))];
  });
  expect(result).toEqual(["finished", "loaded", "loaded"]);
  expect(asked.length).toBeLessThanOrEqual(5);
});

test("a message stays short however many files fail, and however long a URL is", async ({
  page,
}) => {
  const [many, signed, inline] = await page.evaluate(() => {
    const audio = new h.AudioEngine();
    const lists = [
      events(200, "absent.wav"),
      sound(`absent.wav?signature=${"a".repeat(2000)}`),
      sound(`data:audio/wav;base64,${"A".repeat(100_000)}`),
    ];
    return Promise.all(lists.map((list) => outcome(audio.preload(list))));
  });
  expect(many).toMatch(/^load-failed: .*absent.wav\?0: HTTP 404.*and 197 more$/);
  expect(signed).toMatch(/^load-failed: .*absent.wav\?…: HTTP 404$/);
  expect(inline).toMatch(/^decode-failed: Could not decode data:audio\/wav/);
  for (const message of [many, signed, inline]) expect(message.length).toBeLessThan(300);
});

test("an HTML page in place of a sound, a bank or a manifest is named as such", async ({
  page,
  site,
}) => {
  site.serve("/wrong", "\uFEFF\n<!DOCTYPE html><title>Home</title>");
  site.serve("/junk", "not audio");
  const [junk, ...pages] = await page.evaluate(() => {
    const audio = new h.AudioEngine();
    const sounds = ["junk", "wrong"].map((url) => audio.preload(sound(url)));
    return Promise.all([...sounds, audio.loadBank("wrong"), audio.loadPool("wrong")].map(outcome));
  });
  expect(junk).toMatch(/junk: it is not audio/);
  expect(pages).toEqual(
    Array(3).fill(expect.stringMatching(/wrong: the server sent an HTML page/)),
  );
});

test("a preload gives up soon on a server that never answers", async ({ page, site }) => {
  let requests = 0;
  for (let file = 0; file < 60; file++) site.serve(`/${file}.wav`, () => requests++);
  const code = await page.evaluate(async () => {
    const { AudioEngine } = await import("heelstrike");
    const events = Array.from({ length: 60 }, (_, file) =>
      sound(`/${file}.wav`, {}, { id: `${file}` }),
    );
    return new AudioEngine({ loadTimeout: 0.3 }).preload(events).catch(({ code }) => code);
  });
  expect(code).toBe("load-failed");
  expect(requests).toBeLessThan(20);
});

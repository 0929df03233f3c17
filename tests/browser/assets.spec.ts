import { toneWav } from "../../scripts/examples/tone.js";
import { expect, test } from "../support/live.js";

/** Serves a tone only once the returned function is called. */
function serveWhenTold(site, path) {
  const gate = new EventTarget();
  const released = new Promise((resolve) => gate.addEventListener("open", resolve));
  site.serve(path, (_, response) => released.then(() => response.end(toneWav(0.1))));
  return () => gate.dispatchEvent(new Event("open"));
}

test("each URL is fetched once however it is spelt or asked for, with progress", async ({
  page,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(new URL(request.url()).pathname));
  const { progress, bytes, expected } = await page.evaluate(async () => {
    const audio = await running();
    const events = [sound("short.wav"), sound("./short.wav"), sound("/long.wav")];
    const progress = [];
    audio.playEvent(events[0]);
    const onProgress = ({ loaded, total }) => progress.push(`${loaded}/${total}`);
    await Promise.all([audio.preload(events, { onProgress }), audio.preload(events[2])]);
    return {
      progress,
      bytes: audio.stats().decodedBytes,
      expected: 3.1 * audio.context.sampleRate * 4,
    };
  });
  expect(requests.sort()).toEqual(["/long.wav", "/short.wav"]);
  expect(progress).toEqual(["0/3", "1/3", "2/3", "3/3"]);
  expect(bytes / expected).toBeCloseTo(1, 2);
});

test("unload frees only what no other preloaded event needs, and cuts no sound", async ({
  page,
}) => {
  const result = await page.evaluate(async () => {
    const audio = await running();
    const [first, second] = [sound("long.wav", { loop: true }), sound("./long.wav")];
    await audio.preload([first, second]);
    const instance = audio.playEvent(first);
    audio.unload(first);
    const kept = audio.stats().decodedBytes > 0;
    audio.unload(second);
    const after = [audio.stats().decodedBytes, instance.state, audio.playEvent(first).state];
    await until(() => audio.stats().realVoices === 2);
    return [kept, ...after];
  });
  expect(result).toEqual([true, 0, "playing", "waiting"]);
});

test("unloading the old version of a bank keeps the new one's files, and none is left behind", async ({
  page,
}) => {
  const seconds = await page.evaluate(async () => {
    const audio = await running();
    const held = () => audio.stats().decodedBytes / audio.context.sampleRate / 4;
    const load = async (...urls) => {
      const children = urls.map((url) => h.SampleAudioClip.from(url));
      const door = h.EventDescription.from("door", h.RandomContainerAudioClip.from(children));
      const bank = await audio.loadBank({ events: [door] });
      await audio.preload([bank]);
      return bank;
    };
    const first = await load("long.wav", "short.wav");
    await load("long.wav");
    audio.unload(first);
    const afterSwap = held();
    await load("short.wav");
    audio.unload("door");
    return [afterSwap, held()];
  });
  expect(seconds).toEqual([expect.closeTo(3, 2), 0]);
});

test("a failure names the file and can be retried", async ({ page, site }) => {
  site.serve("/flaky.wav", (_, response) => response.writeHead(503).end());
  site.serve("/page.wav", "<!doctype html>");
  site.serve("/cut.wav", (_, response) => {
    response.writeHead(200, { "content-length": 9999 }).write("RIFF", () => response.destroy());
  });
  site.serve("/stalled.wav", (_, response) => response.write("RIFF"));
  const load = (url) =>
    page.evaluate(async (url) => {
      window.audio ??= await running({ loadTimeout: 2 });
      return audio.preload(sound(url)).then(
        () => "loaded",
        ({ code, message }) => `${code}: ${message}`,
      );
    }, url);
  expect(await load("flaky.wav")).toMatch(/^load-failed: .*flaky\.wav: HTTP 503/);
  expect(await load("page.wav")).toMatch(/^decode-failed: .*page\.wav/);
  expect(await load("cut.wav")).toMatch(/^load-failed: .*cut\.wav/);
  expect(await load("stalled.wav")).toMatch(/^load-failed: .*stalled\.wav: nothing arrived/);
  site.serve("/flaky.wav", toneWav(0.1));
  expect(await load("flaky.wav")).toBe("loaded");
});

test("a sample falls back through its URLs, preloaded or not", async ({
  page,
  site,
  playbacks,
}) => {
  site.serve("/junk.ogg", "not audio");
  const reasons = await page.evaluate(async () => {
    const event = sound(["absent.opus", "junk.ogg", "short.wav"]);
    const [lazy, eager] = [await running(), await running()];
    await eager.preload(event);
    return Promise.all(
      [lazy, eager].map((audio) => audio.playEvent(event, { maxLate: Infinity }).ended),
    );
  });
  expect(reasons).toEqual(["finished", "finished"]);
  expect(await playbacks.read()).toHaveLength(2);
});

test("a missing file ends its plays with one request, and is tried again later", async ({
  page,
  site,
}) => {
  let requests = 0;
  site.serve("/gone.wav", (_, response) =>
    response.writeHead(++requests > 1 ? 200 : 404).end(toneWav(0.1)),
  );
  const result = await page.evaluate(async () => {
    const audio = await running();
    const play = () => audio.playEvent(sound("gone.wav"), { maxLate: Infinity }).ended;
    const reasons = [await play(), await play()];
    await sleep(2.1);
    return [...reasons, await play(), audio.stats().dropped.missing];
  });
  expect([...result, requests]).toEqual(["missing", "missing", "finished", 2, 2]);
});

test("with a slow server a one-shot is dropped and counted, and a loop starts when ready", async ({
  page,
  site,
  playbacks,
}) => {
  const release = serveWhenTold(site, "/slow.wav");
  const before = await page.evaluate(async () => {
    window.audio = await running();
    window.bed = audio.playEvent(sound("slow.wav", { loop: true }));
    return [await audio.playEvent(sound("slow.wav")).ended, bed.state, audio.stats().dropped.late];
  });
  expect(before).toEqual(["late", "waiting", 1]);
  release();
  await page.evaluate(() => until(() => bed.state === "playing"));
  expect(await playbacks.read()).toMatchObject([{ offset: 0, duration: Infinity }]);
});

test("a load settles quietly when its engine is disposed", async ({ page, site }) => {
  serveWhenTold(site, "/slow.wav");
  const bytes = await page.evaluate(async () => {
    const audio = await running();
    const loading = audio.preload(sound("slow.wav"));
    audio.dispose();
    await loading;
    await until(() => audio.context.state === "closed");
    return audio.stats().decodedBytes;
  });
  expect(bytes).toBe(0);
});

test("a typed manifest needs no format, and another kind of file is refused", async ({
  page,
  site,
}) => {
  const clips = [{ file: "short.wav", start: 0, attack: 0, inPool: true }];
  site.serve("/typed.json", JSON.stringify({ clips }));
  site.serve("/other.json", JSON.stringify({ format: "heelstrike-bank", clips }));
  const result = await page.evaluate(async () => {
    const audio = await running();
    const refused = await audio.loadPool("other.json").catch(({ code }) => code);
    return [(await audio.loadPool("typed.json")).rootClip.children[0].url, refused];
  });
  expect(result).toEqual(["short.wav", "invalid-manifest"]);
});

test("loadPool plays exactly the pool, relative to its manifest and to baseUrl", async ({
  page,
  site,
  playbacks,
}) => {
  const clip = (file, inPool) => ({ file, start: 1, attack: 1.01, gainDb: -2, inPool });
  const clips = [clip("a #1.wav", true), clip("b.wav", false), clip("c%.wav", true)];
  const manifest = { format: "heelstrike-slices", version: 1, clips };
  site.serve("/sfx/steps/manifest.json", `\uFEFF${JSON.stringify(manifest)}`);
  site.serve("/sfx/newer.json", JSON.stringify({ ...manifest, version: 2 }));
  for (const file of ["a%20%231.wav", "c%25.wav"]) site.serve(`/sfx/steps/${file}`, toneWav(0.1));
  const result = await page.evaluate(async () => {
    const audio = await running({ baseUrl: "sfx/" });
    const steps = await audio.loadPool("steps/manifest.json?v=a/b", {
      id: "steps",
      busId: "ambient",
    });
    for (let step = 0; step < 8; step++) audio.playEvent("steps");
    return [steps.toJSON(), await audio.loadPool("newer.json").catch((error) => error.message)];
  });
  const variant = { gain: -2, attack: expect.closeTo(0.01) };
  expect(result[0]).toMatchObject({ busId: "ambient", rootClip: { children: [variant, variant] } });
  expect(result[1]).toMatch(/newer.json: the manifest is version 2/);
  const heard = await playbacks.read();
  expect(heard.map(({ buffer }) => buffer)).toEqual([0, 1, 0, 1, 0, 1, 0, 1]);
  expect(new Set(heard.map(({ rate }) => rate)).size).toBeGreaterThan(6);
  for (const { rate } of heard) expect(Math.abs(rate - 1)).toBeLessThan(0.03);
});

test("preload takes stored emitters, triggers and an event's JSON", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const { convertLegacySoundComponents } = await import("heelstrike/legacy");
    const audio = await running();
    const held = () => audio.stats().decodedBytes / audio.context.sampleRate / 4;
    const entity = {
      SoundEmitter: { tracks: [{ url: "long.wav" }] },
      SoundController: [{ startEvent: "hit", tracks: ["short.wav"] }],
    };
    convertLegacySoundComponents([entity]);
    const stored = [entity.AudioEmitter, entity.AudioEventTrigger, h.AudioEmitter.from()];
    await audio.preload(stored);
    const seconds = [held()];
    audio.createEmitter(entity.AudioEmitter, entity.AudioEventTrigger).send("hit");
    const { realVoices } = audio.stats();
    audio.unload(stored);
    seconds.push(held());

    const json = { id: "tap", rootClip: { type: "SampleAudioClip", url: "short.wav" } };
    await audio.loadBank({ events: [json] });
    for (const holder of [json, h.AudioEventTrigger.from({ startEvent: "hit", event: "tap" })]) {
      await audio.preload(holder);
      seconds.push(held());
      audio.unload(holder);
      seconds.push(held());
    }
    return { realVoices, seconds };
  });
  const seconds = [3.1, 0, 0.1, 0, 0.1, 0].map((each) => expect.closeTo(each, 2));
  expect(result).toEqual({ realVoices: 2, seconds });
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toneWav } from "../../scripts/examples/tone.js";
import { expect, test } from "../support/live.js";

test.beforeEach(async ({ page, site, scratch }) => {
  // From a folder, because seeking needs range requests.
  writeFileSync(join(scratch, "song.wav"), toneWav(60));
  writeFileSync(join(scratch, "sting.wav"), toneWav(0.3));
  site.mount("/music/", scratch);
  await page.evaluate(async () => {
    window.elements = [];
    const { createMediaElementSource } = AudioContext.prototype;
    AudioContext.prototype.createMediaElementSource = function (element) {
      elements.push(element);
      return createMediaElementSource.call(this, element);
    };
    window.audio = await running();
    window.music = (url, options) => sound(url, { stream: true, ...options }, { busId: "music" });
    window.levelReaches = (level) =>
      until(() => Math.abs(audio.bus("master").level() - level) < 0.01);
  });
});

test("a stream sounds through its bus without being decoded, and lets go when stopped", async ({
  page,
  playbacks,
}) => {
  const result = await page.evaluate(async () => {
    const song = music(["music/absent.ogg", "music/song.wav"]);
    await audio.preload(song);
    const instance = audio.playEvent(song, { offset: 30 });
    await levelReaches(0.354);
    audio.bus("music").volume = 0.5;
    await levelReaches(0.177);
    const during = [audio.stats().decodedBytes, elements[0].currentTime >= 30];
    instance.stop({ fade: 0.2 });
    await levelReaches(0);
    await until(() => !elements[0].hasAttribute("src"));
    return [...during, await instance.ended];
  });
  expect(result).toEqual([0, true, "stopped"]);
  expect(await playbacks.read()).toEqual([]);
});

test("a stream pauses in place, resumes, and follows the rate", async ({ page }) => {
  const result = await page.evaluate(async () => {
    audio.playEvent(music("music/song.wav"));
    await levelReaches(0.354);
    audio.pause();
    await until(() => elements[0].paused);
    await sleep(0.1);
    const pausedAt = elements[0].currentTime;
    await sleep(0.3);
    const drift = elements[0].currentTime - pausedAt;
    await levelReaches(0);
    audio.resume();
    await levelReaches(0.354);
    audio.bus("music").rate = 0.5;
    return [drift, elements.length, elements[0].playbackRate];
  });
  expect(result).toEqual([0, 1, 0.5]);
});

test("a stream ends with its file, goes round if it loops, and reports a bad one", async ({
  page,
}) => {
  const result = await page.evaluate(async () => {
    const looping = audio.playEvent(music("music/sting.wav", { loop: true }));
    const once = await audio.playEvent(music("music/sting.wav")).ended;
    const bad = await audio.playEvent(music("music/absent.ogg")).ended;
    await sleep(0.5);
    return [once, bad, looping.state, elements[0].paused];
  });
  expect(result).toEqual(["finished", "missing", "playing", false]);
});

test("a stream whose server falls silent goes on from its next URL, or ends", async ({
  page,
  site,
}) => {
  const song = toneWav(60);
  for (const path of ["/stalls.wav", "/stalls-too.wav"]) {
    site.serve(path, (_, response) => {
      response.writeHead(200, { "content-length": song.length });
      // Chromium starts nothing on less than a few hundred kilobytes.
      response.write(song.subarray(0, song.length / 5));
    });
  }
  const result = await page.evaluate(async () => {
    const impatient = await running({ loadTimeout: 3 });
    impatient.bus("music").rate = 4;
    const rescued = impatient.playEvent(music(["stalls.wav", "music/song.wav"]));
    const resumedAt = new Promise((seeked) => {
      elements[0].addEventListener("seeked", () => seeked(elements[0].currentTime));
    });
    const reason = await impatient.playEvent(music("stalls-too.wav")).ended;
    return [reason, (await resumedAt) > 1, rescued.state];
  });
  expect(result).toEqual(["missing", true, "playing"]);
});

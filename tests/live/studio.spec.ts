import { footstepTake } from "../../scripts/examples/take.js";
import { toneWav } from "../../scripts/examples/tone.js";
import { startStudio } from "../../scripts/verify/studio-server.js";
import { test as base, expect } from "../support/any-browser.js";
import { useSoundFolder } from "../support/studio.js";

const test = base.extend({ sound: useSoundFolder });

test.use({ autoplay: false });

/** Runs in the page. These drivers have no locators, so controls are found by their names here. */
function addHelpers() {
  const nameOf = (control) =>
    control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent ?? control.textContent;
  const settle = () => new Promise((wake) => setTimeout(wake, 20));
  const control = async (name) => {
    for (const end = Date.now() + 30_000; Date.now() < end; await settle()) {
      const all = document.querySelectorAll("a, button, input, select, [role=meter], [role=timer]");
      const found = [...all].findLast(
        (one) => nameOf(one) === name && one.getClientRects().length > 0,
      );
      if (found) return found;
    }
    throw new Error(`no control is called "${name}": ${document.body.textContent}`);
  };
  const enter = async (name, text) => {
    const input = await control(name);
    input.value = text;
    input.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
    await settle();
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    await settle();
  };
  const pick = async (files) => {
    await control("Add files");
    const transfer = new DataTransfer();
    for (const [name, base64] of Object.entries(files)) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    }
    const picker = document.querySelector("#picker");
    picker.files = transfer.files;
    picker.dispatchEvent(new Event("change"));
    await control("Event name");
  };
  Object.assign(window, { control, enter, pick });
}

let visits = 0;

/** The query makes it a fresh load. WebKitGTK's page can crash after several by about:blank. */
async function open(page, url) {
  await page.goto(url.replace(/#|$/, `?${visits++}$&`));
  await page.evaluate(addHelpers);
}

async function click(page, name) {
  const [x, y] = await page.evaluate(async (name) => {
    const found = await control(name);
    found.scrollIntoView({ block: "center" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
  }, name);
  await page.click(x, y);
}

const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const level = (page, bus) =>
  expect.poll(() =>
    page.evaluate(`+(await control("Level of ${bus}")).getAttribute("aria-valuenow")`),
  );

test("an empty folder becomes a mix and a score, which are there the next day", async ({
  page,
  sound,
}) => {
  await open(page, sound.url);
  await page.evaluate((files) => pick(files), {
    "hum.loop.wav": base64(toneWav(0.5)),
    "stone.take.wav": base64(footstepTake({ steps: 4, sampleRate: 16_000 }).wav),
  });
  await page.evaluate(() => enter("Gain (dB)", -6));
  await click(page, "Play");
  await click(page, "Mixer");
  await level(page, "effects").toBeCloseTo(-15, 0);
  await page.evaluate(() => enter("Fader of effects", -10));
  await level(page, "effects").toBeCloseTo(-25, 0);
  await click(page, "Stop all");
  await level(page, "effects").toBe(-60);

  await click(page, "Music");
  await click(page, "New score");
  await page.evaluate(() => enter("Add a section", "stone"));
  await click(page, "Go to stone");
  await expect
    .poll(() => page.evaluate('(await control("Position")).textContent'))
    .toMatch(/stone 1\.[2-4]/);
  await sound.saved().toMatchObject({
    events: [{ id: "hum", gain: -6 }],
    buses: expect.arrayContaining([expect.objectContaining({ id: "effects", gainDb: -10 })]),
    scores: [{ sections: { stone: { clip: "stone" } } }],
  });
  expect(sound.files()).toEqual(["bank.json", "hum.loop.wav", "stone.take.wav"]);

  await page.throwPageErrors();
  await open(page, `${sound.url}#mixer`);
  const gain = () => page.evaluate('(await control("Gain of effects (dB)")).value');
  expect(await gain()).toBe("-10");
  sound.write({ "bank.json": sound.text().replace("-10", "-4") });
  await expect.poll(gain).toBe("-4");
});

test("with no folder, the browser keeps the files and plays them after a reload", async ({
  page,
}) => {
  const { url, stop } = await startStudio();
  try {
    await open(page, `${url}#events`);
    await page.evaluate((files) => pick(files), { "hum.loop.wav": base64(toneWav(0.5)) });
    await page.evaluate(() => enter("Gain (dB)", -6));
    await expect
      .poll(() => page.evaluate('document.querySelector("#save-state").textContent'))
      .toBe("Saved in this browser");
    await open(page, `${url}#events`);
    expect(await page.evaluate('(await control("Gain (dB)")).value')).toBe("-6");
    await click(page, "Play");
    await click(page, "Mixer");
    await level(page, "effects").toBeCloseTo(-15, 0);
  } finally {
    stop();
  }
});

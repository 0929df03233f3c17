import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { toneWav } from "../../scripts/examples/tone.js";
import {
  downloaded,
  drop,
  enter,
  expect,
  test as staticTest,
  folderTest as test,
  warnsOnLeaving,
} from "../support/studio.js";

const gain = (page) => page.getByRole("textbox", { name: "Gain (dB)" });
const door = (gain) => ({ events: [{ id: "door", gain }] });

function loose(scratch, name, content = toneWav(0.2)) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

test("one history undoes files and edits across views, on disk too", async ({
  page,
  sound,
  scratch,
}) => {
  const original = Buffer.from(toneWav(0.3));
  sound.write({ "door.wav": original });
  const doorText = sound.text("door.wav");
  await page.goto(sound.url);
  await drop(page, [loose(scratch, "door.wav"), loose(scratch, "<img src=x>.wav")]);
  await expect(page.getByRole("status")).toContainText("Replaced door.wav");
  await expect(page.getByRole("option", { name: "<img src=x>" })).toBeVisible();
  await page.getByRole("option", { name: "door" }).click();
  await enter(gain(page), -6);
  await page.getByRole("link", { name: "Mixer" }).click();
  const fader = page.getByRole("slider", { name: "Fader of music" });
  for (let presses = 0; presses < 4; presses++) await fader.press("ArrowDown");
  await sound.saved("buses").toContainEqual(expect.objectContaining({ id: "music", gainDb: -2 }));
  const finished = sound.text();

  await page.keyboard.press("Control+z");
  await sound.saved().toEqual(door(-6));
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => sound.files()).toEqual(["door.wav"]);
  await expect.poll(() => sound.text("door.wav") === doorText).toBe(true);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  for (let steps = 0; steps < 3; steps++) await page.keyboard.press("Control+Shift+z");
  await expect.poll(() => sound.text()).toBe(finished);
  expect(sound.files()).toEqual(["<img src=x>.wav", "bank.json", "door.wav"]);
});

test("outside changes are picked up, and an edit changes one line of them", async ({
  page,
  sound,
}) => {
  sound.write({ "door.wav": toneWav(0.2) });
  await page.goto(sound.url);
  await enter(gain(page), -1);
  await sound.saved().toEqual(door(-1));

  const byHand = '{\n\t"events": [\n\t\t{"id":"door","gain":-9.0, "priority":2}\n\t]\n}';
  sound.write({ "bank.json": byHand, "ui/click.wav": toneWav(0.1) });
  await expect(gain(page)).toHaveValue("-9");
  await expect(page.getByRole("status")).toContainText("Changed outside");
  await expect(page.getByRole("option", { name: "ui/click" })).toBeVisible();
  await enter(gain(page), -3);
  await expect.poll(() => sound.text()).toBe(byHand.replace("-9.0", "-3"));
  await page.keyboard.press("Control+z");
  await expect.poll(() => sound.text()).toBe(byHand);

  for (const [broken, problem] of [
    ['{ "events": [', "bank.json"],
    ['{ "events": { "id": "door" } }', "events"],
    ['{ "buses": [null] }', "buses"],
    ['{ "events": [{ "id": "door", "rootClip": "nothing" }] }', "nothing"],
  ]) {
    sound.write({ "bank.json": broken });
    await expect(page.getByRole("alert")).toContainText(problem);
    expect(sound.text()).toBe(broken);
  }
  rmSync(join(sound.path, "bank.json"));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(gain(page)).toHaveValue("");
});

test("edits outlast the server, and a file changed meanwhile is not overwritten", async ({
  page,
  sound,
}) => {
  sound.write({ "door.wav": toneWav(0.2), "bank.json": door(-1) });
  await page.goto(sound.url);
  await expect(gain(page)).toHaveValue("-1");
  sound.stop();
  await expect
    .poll(() =>
      fetch(sound.url).then(
        () => "up",
        () => "down",
      ),
    )
    .toBe("down");
  await enter(gain(page), -2);
  await expect(page.getByRole("alert")).toContainText("bank.json is not saved");
  expect(await warnsOnLeaving(page)).toBe(true);
  const { bytes } = await downloaded(page, "Download my edits");
  expect(JSON.parse(Buffer.from(unzipSync(bytes)["bank.json"]).toString())).toEqual(door(-2));

  sound.write({ "bank.json": door(-7) });
  await sound.start();
  await page.getByRole("button", { name: "Take that version" }).waitFor();
  await sound.saved().toEqual(door(-7));
  await page.getByRole("button", { name: "Keep mine" }).click();
  await sound.saved().toEqual(door(-2));
  await expect(page.getByText("Saved in sound")).toBeVisible();
  expect(await warnsOnLeaving(page)).toBe(false);
  await page.getByRole("button", { name: "Undo" }).click();
  await sound.saved().toEqual(door(-7));
});

test("a view that failed to load can be tried again", async ({ page, sound }) => {
  await page.goto(sound.url);
  await expect(page.getByText("No sounds yet")).toBeVisible();
  await page.route("**/assets/*.js", (route) => route.abort());
  await page.getByRole("link", { name: "Music" }).click();
  await expect(page.getByRole("alert")).toContainText("This view could not start");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("No scores yet")).toBeVisible();
});

staticTest(
  "with no folder, work stays in the browser, and goes to another as a zip",
  async ({ page, browser, studio, scratch }) => {
    await page.goto(`${studio}#events`);
    await drop(page, [loose(scratch, "door.wav")]);
    await enter(gain(page), -6);
    await expect(page.getByText("Saved in this browser")).toBeVisible();
    const otherTab = await page.context().newPage();
    await otherTab.goto(`${studio}#events`);
    await enter(gain(otherTab), -5);
    await expect(gain(page)).toHaveValue("-5");

    await page.reload();
    await expect(gain(page)).toHaveValue("-5");
    const { name, bytes } = await downloaded(page, "Export zip");
    expect(Buffer.from(unzipSync(bytes)["door.wav"]).equals(toneWav(0.2))).toBe(true);

    const elsewhere = await browser.newPage();
    await elsewhere.goto(`${studio}#slice`);
    await drop(elsewhere, [loose(scratch, name, bytes)]);
    await elsewhere.getByRole("link", { name: "Events" }).click();
    await expect(gain(elsewhere)).toHaveValue("-5");
    await elsewhere.close();

    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Clear" }).click();
    await expect(otherTab.getByText("No sounds yet")).toBeVisible();
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(gain(otherTab)).toHaveValue("-5");
  },
);

test("a name that the file system confuses with another is reported", async ({
  page,
  sound,
  scratch,
}) => {
  sound.write({ "door.wav": toneWav(0.2) });
  await page.goto(sound.url);
  // As a file system that ignores case would.
  await page.route("**/api/file?*", (route) =>
    route.continue({ url: route.request().url().toLowerCase() }),
  );
  await drop(page, [loose(scratch, "DOOR.wav")]);
  await expect(page.getByRole("alert")).toContainText("DOOR.wav is not saved: another file");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

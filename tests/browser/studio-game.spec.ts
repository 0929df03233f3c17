import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import heelstrike from "heelstrike/vite";
import { createLogger, createServer } from "vite";
import { toneWav } from "../../scripts/examples/tone.js";
import { root } from "../../scripts/lib/shell.js";
import { drop, enter, expect, field, folderTest as test } from "../support/studio.js";

const GAME = `
import { AudioEngine } from "heelstrike";
import bank from "./sound?bank";
const audio = new AudioEngine();
await audio.loadBank(bank);
Object.assign(window, { audio, level: () => 20 * Math.log10(audio.bus("master").level()) });`;

test("from an empty folder to a tuned mix, in a game that keeps running under Vite", async ({
  page,
  scratch,
}) => {
  for (const folder of ["sound", "node_modules"]) mkdirSync(join(scratch, folder));
  symlinkSync(root, join(scratch, "node_modules/heelstrike"));
  writeFileSync(join(scratch, "index.html"), '<script type="module" src="./game.js"></script>');
  writeFileSync(join(scratch, "game.js"), GAME);
  writeFileSync(join(scratch, "hum.loop.wav"), toneWav(0.5));
  let printed = "";
  const info = (line) => {
    printed += `${line}\n`;
  };
  const start = (port) =>
    createServer({
      root: scratch,
      configFile: false,
      plugins: [heelstrike()],
      customLogger: { ...createLogger("silent"), info },
      server: { host: "127.0.0.1", port, fs: { allow: [scratch, root] } },
    });
  let server = await start(0);
  try {
    await server.listen();
    const game = await page.context().newPage();
    await game.goto(server.resolvedUrls.local[0]);
    await game.waitForFunction(() => window.audio);
    const level = () => expect.poll(() => game.evaluate(() => window.level()));

    await page.goto(/The studio for sound is at (\S+)/.exec(printed)[1]);
    await drop(page, [join(scratch, "hum.loop.wav")]);
    await expect(() => game.evaluate(() => void audio.playEvent("hum"))).toPass();
    await level().toBeCloseTo(-9, 0);
    await enter(field(page, "Gain (dB)"), -6);
    await level().toBeCloseTo(-15, 0);
    await page.getByRole("link", { name: "Mixer" }).click();
    await page.getByRole("slider", { name: "Fader of effects" }).fill("-10");
    await level().toBeCloseTo(-25, 0);
    await page.keyboard.press("Control+z");
    await level().toBeCloseTo(-15, 0);
    expect(readdirSync(join(scratch, "sound")).sort()).toEqual(["bank.json", "hum.loop.wav"]);

    await game.reload();
    await game.waitForFunction(() => window.audio);
    await game.evaluate(() => void audio.playEvent("hum"));
    await level().toBeCloseTo(-15, 0);

    writeFileSync(join(scratch, "sound/damaged.wav"), "no audio");
    await expect(page.getByRole("alert")).toContainText(/hears no edit.*damaged.wav/);
    rmSync(join(scratch, "sound/damaged.wav"));
    await expect(page.getByRole("alert")).toBeHidden();

    // The next day, with the game not yet opened.
    await game.close();
    const { port } = server.httpServer.address();
    await server.close();
    printed = "";
    server = await (await start(port)).listen();
    expect(printed).toContain("The studio for sound is at");
    writeFileSync(
      join(scratch, "sound/bank.json"),
      JSON.stringify({ events: [{ id: "hum", gain: -9 }] }),
    );
    await page.getByRole("link", { name: "Events" }).click();
    await expect(field(page, "Gain (dB)")).toHaveValue("-9");
  } finally {
    await server.close();
  }
});

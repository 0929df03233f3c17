import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startStudio } from "../../scripts/verify/studio-server.js";
import { test as base, expect } from "./fixtures.js";

export { expect } from "./fixtures.js";

export const test = base.extend<{ studio: string }>({
  /** Where `heelstrike studio` serves the built page. It must not throw, or call another host. */
  studio: async ({ page }, use) => {
    const { url, stop } = await startStudio();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const address = request.url();
      if (address.startsWith("http") && !address.startsWith(url)) faults.push(address);
    });
    await use(url);
    stop();
    expect(faults).toEqual([]);
  },
});

/** Drops files on a view through the browser's own drag and drop, as from a file manager. */
export async function drop(page, files: string[]) {
  await expect(
    page.locator(".view:not([hidden]):not([aria-busy], :has(> [aria-busy]))"),
  ).toBeVisible();
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: 200, y: 250, data });
  }
}

/** Presses a button, and gives the file that the browser saves. */
export async function downloaded(page, name: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function drag(page, handle, pixels: number) {
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

/** As in a browser whose GPU is missing or blocked. Call it before `page.goto`. */
export function withoutWebGl(page) {
  return page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
}

export function warnsOnLeaving(page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** A sound folder that `heelstrike studio` has open. */
class SoundFolder {
  url = "";
  #stop = () => {};

  constructor(readonly path: string) {
    mkdirSync(path);
  }

  /** Objects are written as JSON. */
  write(files: Record<string, unknown>) {
    for (const [name, content] of Object.entries(files)) {
      const file = join(this.path, name);
      mkdirSync(dirname(file), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(file, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
  }

  text(name = "bank.json") {
    const file = join(this.path, name);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  files() {
    const names = readdirSync(this.path, { recursive: true, encoding: "utf8" });
    return names.filter((name) => statSync(join(this.path, name)).isFile()).sort();
  }

  /** For `expect`: its bank.json, or one key of that, once the page has saved it. */
  saved(key?: string) {
    return expect.poll(() => {
      const design = JSON.parse(this.text() ?? "{}");
      return key ? design[key] : design;
    });
  }

  /** After `stop`, it comes back at the same address. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const { url, stop } = await startStudio([this.path, "--port", port]);
    [this.url, this.#stop] = [url, stop];
  }

  stop() {
    this.#stop();
  }
}

export async function useSoundFolder({ scratch }, use) {
  const folder = new SoundFolder(join(scratch, "sound"));
  await folder.start();
  await use(folder);
  folder.stop();
}

/** For tests of the studio on a folder. The page must not throw. */
export const folderTest = base.extend({
  sound: useSoundFolder,
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function enter(field, text: string | number) {
  await field.fill(`${text}`);
  await field.press("Enter");
}

/** The meter of a bus in the Mixer, for `expect`. */
export function levelOf(page, bus: string) {
  const meter = page.getByRole("meter", { name: `Level of ${bus}` });
  return expect.poll(async () => Number(await meter.getAttribute("aria-valuenow")), {
    intervals: [100],
  });
}

export function field(scope, name: string) {
  return scope.getByRole("textbox", { name, exact: true });
}

export function button(scope, name: string) {
  return scope.getByRole("button", { name, exact: true });
}

export function select(scope, name: string, label: string) {
  return scope.getByRole("combobox", { name, exact: true }).selectOption({ label });
}

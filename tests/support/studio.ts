import { readFileSync } from "node:fs";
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

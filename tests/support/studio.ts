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

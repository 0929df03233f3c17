// Playwright's WebKit is a download of its own, so this drives the system's WebKitGTK.
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findWebKitDriver } from "../../../scripts/lib/browsers.js";
import type { Driver, LaunchOptions } from "./driver.js";
import { startXvfb } from "./xvfb.js";

/** Otherwise GTK launches a D-Bus daemon of its own. */
const NO_SESSION_BUS = { DBUS_SESSION_BUS_ADDRESS: "disabled:" };

export async function launchWebKit({ autoplay, sink }: LaunchOptions): Promise<Driver> {
  const executable = findWebKitDriver();
  if (!executable || !sink) throw new Error('WebKitGTK is not set up. Run "npm run test:webkit".');
  const display = await startXvfb();
  const port = await findFreePort("127.0.0.1");
  const service = new DriverService.Builder(executable)
    .setHostname("127.0.0.1")
    .setPort(port)
    .addArguments(`--port=${port}`, "--host=127.0.0.1")
    .setEnvironment({ ...process.env, ...sink.env, ...display.env, ...NO_SESSION_BUS })
    .build();
  const session = WebDriver.createSession(new Executor(new HttpClient(await service.start())), {
    // The test's own timeout is the one that counts.
    timeouts: { script: 3_600_000 },
    "webkitgtk:browserOptions": {
      args: ["--automation", `--autoplay-policy=${autoplay ? "allow" : "allow-without-sound"}`],
    },
  });
  return {
    goto: (url) => session.get(url),
    evaluate: (expression) => session.executeScript(`return ${expression}`),
    click: (x, y) => session.actions().move({ x, y, duration: 0 }).click().perform(),
    async close() {
      await session.quit();
      await service.kill();
      await display.stop();
    },
  };
}

import { recordPlaybacks } from "heelstrike/playwright";
import type { Driver } from "./driver.js";

const ERRORS = 'globalThis[Symbol.for("heelstrike.errors")]';
/** `goto` runs this after the load. A page that holds it in a script tag has its load watched too. */
export const COLLECT_ERRORS = `void (${ERRORS} ??= (${collectErrors})())`;

/** A page that behaves the same in Chromium, Firefox and WebKit. */
export class BrowserPage {
  url = "about:blank";

  constructor(private readonly driver: Driver) {}

  async goto(url: string) {
    await this.driver.goto(url);
    this.url = url;
    await this.evaluate(COLLECT_ERRORS);
  }

  /**
   * Runs a function with `argument`, or an expression, which may use `await`. It is not a gesture.
   * Values travel as JSON, but keep their NaN and infinities.
   */
  async evaluate(code, argument?) {
    const call =
      typeof code === "function"
        ? `(${code})((${parse})(${JSON.stringify(stringify({ argument }))}).argument)`
        : code;
    const { value, error } = parse(
      await this.driver.evaluate(
        `(async () => (${call}))()
          .then((value) => (${stringify})({ value }))
          .catch((error) => JSON.stringify({ error: error + "\\n" + (error?.stack ?? "") }))`,
      ),
    );
    if (error) throw new Error(`In the page: ${error}`);
    return value;
  }

  /** A real click, which the page sees as a gesture. */
  async click(x = 5, y = 5) {
    await this.driver.click(x, y);
  }

  /** Records real `start()` calls, until the next `goto`. */
  recordPlaybacks() {
    const frame = {
      evaluate: (script) => this.evaluate((text) => new Function(`return ${text}`)(), script),
      isDetached: () => false,
    };
    return recordPlaybacks({ addInitScript: async () => {}, frames: () => [frame] });
  }

  async throwPageErrors() {
    const errors = await this.evaluate(`${ERRORS}?.splice(0) ?? []`);
    if (errors.length > 0) throw new Error(`Uncaught in the page: ${errors.join("\n")}`);
  }
}

function collectErrors() {
  const errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
  return errors;
}

function stringify(data) {
  return JSON.stringify(data, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? { notFinite: `${value}` } : value,
  );
}

function parse(text) {
  return JSON.parse(text, (_, value) => (value?.notFinite ? Number(value.notFinite) : value));
}

import { expect, test } from "./fixture.js";

const REMEDIES = /'wasm-unsafe-eval'|SIMD|version 115|turned off/g;

/** Runs in the page: the error at the package's first use, with the browser's own words left out. */
async function firstUse() {
  const { SampleAudioClip } = await import("/dist/index.js");
  try {
    SampleAudioClip.from("a.ogg");
  } catch ({ code, message, cause }) {
    return { code, message: message.replace(cause.message, "") };
  }
}

async function expectRemedies(page, remedies) {
  const { code, message } = await page.evaluate(firstUse);
  expect([code, message.match(REMEDIES) ?? []]).toEqual(["wasm-unavailable", remedies]);
}

/** Makes the page's compiler throw `new error(message)` for all but an empty module. */
function refuseToCompile({ error, message, valid }) {
  WebAssembly.validate = () => valid;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (bytes.length > 8) throw new (WebAssembly[error] ?? window[error])(message);
      return new Module(bytes);
    },
  });
}

test("a policy that blocks wasm is told what to allow", async ({ page, site }) => {
  site.serve("/strict.html", (_, response) => {
    const headers = { "content-type": "text/html", "content-security-policy": "script-src 'self'" };
    response.writeHead(200, headers).end("<body>");
  });
  await page.goto(`${site.url}strict.html`);
  await expectRemedies(page, ["'wasm-unsafe-eval'"]);
});

test("a browser without SIMD is told so", async ({ page }) => {
  const refusal = { error: "CompileError", message: "invalid opcode 0xfd", valid: false };
  await page.evaluate(refuseToCompile, refusal);
  await expectRemedies(page, ["SIMD"]);
});

test("Chrome before 115 is told which version it needs", async ({ page }) => {
  const message =
    "WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.";
  await page.evaluate(refuseToCompile, { error: "RangeError", message, valid: true });
  await expectRemedies(page, ["version 115"]);
});

test("a browser with no WebAssembly is told so", async ({ page }) => {
  await page.evaluate(() => delete window.WebAssembly);
  await expectRemedies(page, ["turned off"]);
});

test("any other failure is not blamed on those", async ({ page }) => {
  const refusal = { error: "RangeError", message: "out of memory", valid: true };
  await page.evaluate(refuseToCompile, refusal);
  await expectRemedies(page, []);
});

import { build } from "esbuild";
import { toneWav } from "../../scripts/examples/tone.js";
import { root } from "../../scripts/lib/shell.js";
import { codeBlocks } from "../support/docs.js";
import { expect, test } from "../support/live.js";

// The least that each page's examples start, however slowly their files arrive.
for (const [file, starts] of [
  ["docs/events.md", 4],
  ["docs/mixing.md", 2],
  ["docs/instances.md", 1],
  ["docs/parameters.md", 1],
  ["docs/recipes.md", 5],
  ["docs/migrating.md", 1],
]) {
  test(`the examples of ${file} run in order, and are heard`, async ({ page, site, playbacks }) => {
    const code = codeBlocks(file, "js").join("\n");
    await page.route(/\.(ogg|opus|mp3|webm)$/, (route) => route.fulfill({ body: toneWav(3) }));
    site.serve("/examples.mjs", (_, response) =>
      response
        .writeHead(200, { "content-type": "text/javascript" })
        .end(`${code}\nexport { audio };`),
    );
    await page.evaluate(async () => {
      const { audio } = await import("/examples.mjs");
      await until(() => audio.bus("master").level() > 0.01);
    });
    await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThanOrEqual(starts);
  });
}

test("the react-three-fiber example sounds one loop under StrictMode, and none once unmounted", async ({
  page,
  playbacks,
}) => {
  const contents = `${codeBlocks("docs/engine.md", "jsx")[0]}
    import { StrictMode } from "react";
    import { createRoot, extend } from "@react-three/fiber";
    import { Group } from "three";
    extend({ Group });
    const root = createRoot(document.createElement("canvas"));
    const gl = { render() {}, setSize() {}, setPixelRatio() {} };
    await root.configure({ gl, size: { width: 9, height: 9, top: 0, left: 0 } });
    const event = sound("long.wav", { loop: true }, { is3D: true });
    function Spy() {
      window.audio = useContext(Audio);
    }
    root.render(<StrictMode><AudioProvider><Spy /><Sound event={event} position={[1, 0, 4]} /></AudioProvider></StrictMode>);
    window.unmount = () => root.unmount();`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root, loader: "jsx" },
    bundle: true,
    format: "esm",
    jsx: "automatic",
    external: ["heelstrike", "three"],
    write: false,
  });
  await page.addScriptTag({ type: "module", content: outputFiles[0].text });
  await page.evaluate(() => until(() => window.audio?.bus("master").level() > 0.1));
  expect(await playbacks.read()).toMatchObject([{ duration: Infinity, cancelled: false }]);
  await page.evaluate(async () => {
    const { context } = audio;
    unmount();
    await until(() => context.state === "closed");
  });
});

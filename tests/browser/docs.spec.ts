import { join } from "node:path";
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
  ["docs/space.md", 2],
  ["docs/music.md", 1],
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

test("the example of docs/footsteps.md steps on the surface that it names", async ({
  page,
  site,
  playbacks,
}) => {
  const script = (text) => (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(text);
  const markup = { clips: { Walk: { contacts: [{ name: "left", phase: 0.1 }] } } };
  site.serve("/hero.contacts.js", script(`export default ${JSON.stringify(markup)}`));
  for (const name of ["stone", "grass"])
    site.mount(`/${name}/`, join(root, "dist/studio/steps", name));
  site.serve(
    "/example.mjs",
    script(`import * as THREE from "three";
      const audio = new (await import("heelstrike")).AudioEngine();
      const lawn = new THREE.Mesh(new THREE.PlaneGeometry().rotateX(-Math.PI / 2));
      const [hero, level] = [new THREE.Group(), new THREE.Group().add(lawn)];
      const [mixer, delta, now] = [new THREE.AnimationMixer(hero), 0.2, undefined];
      const walk = mixer.clipAction(new THREE.AnimationClip("Walk", 1, [])).play();
      const [idle, run] = [walk, walk];
      ${codeBlocks("docs/footsteps.md", "js")[0]}
      export const frame = () => [mixer.update(delta), feet.update(delta), audio.update()];`),
  );
  await page.evaluate(async () => void setInterval((await import("/example.mjs")).frame, 50));
  await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThan(0);
  const [{ offset, duration }] = await playbacks.read();
  const { clips } = await (await page.request.get(`${site.url}grass/manifest.json`)).json();
  expect(clips.some((clip) => Math.abs(clip.duration - offset - duration) < 2e-4)).toBe(true);
});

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

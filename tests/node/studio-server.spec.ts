import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { studioHandler } from "../../js/studio/handler.js";
import { test as base, expect, heelstrike } from "../support/fixtures.js";
import { useSoundFolder } from "../support/studio.js";

const test = base.extend({
  sound: useSoundFolder,

  /** Makes the requests that the page makes, with any headers changed. */
  api: async ({ sound }, use) => {
    const [, id] = /data-id="(\w+)"/.exec(await (await fetch(sound.url)).text());
    const open = (method, address, headers = {}) =>
      request(sound.url + address, { method, headers: { "heelstrike-folder": id, ...headers } });
    const ask = async (method, address, headers = {}, body = undefined) => {
      const [response] = await once(open(method, address, headers).end(body), "response");
      return { status: response.statusCode, body: await text(response) };
    };
    const file = (path) => `api/file?${new URLSearchParams({ path })}`;
    await use({
      open,
      ask,
      list: async () => Object.fromEntries(JSON.parse((await ask("GET", "api/files")).body)),
      get: (path) => ask("GET", file(path)),
      put: (path, body, version = "none", headers = {}) =>
        ask("PUT", file(path), { "heelstrike-version": version, ...headers }, body),
      delete: (path, version) => ask("DELETE", file(path), { "heelstrike-version": version }),
    });
  },
});

test("a file is written or deleted only over the version that the page has seen", async ({
  sound,
  api,
}) => {
  const path = "ui/100% <b> & é.json";
  const { version } = JSON.parse((await api.put(path, "1")).body);
  expect(await api.list()).toEqual({ [path]: { version, text: "1" } });
  expect((await api.put(path, "2")).status).toBe(412);

  sound.write({ [path]: "3" });
  expect((await api.put(path, "2", version)).status).toBe(412);
  expect((await api.delete(path, version)).status).toBe(412);
  expect([sound.files(), sound.text(path)]).toEqual([[path], "3"]);

  expect((await api.delete(path, (await api.list())[path].version)).status).toBe(200);
  expect(existsSync(join(sound.path, "ui"))).toBe(false);
});

test("an upload that breaks off leaves the old file whole, and nothing else", async ({
  sound,
  api,
}) => {
  sound.write({ "bank.json": "{}" });
  const headers = { "heelstrike-version": (await api.list())["bank.json"].version };
  const upload = api.open("PUT", "api/file?path=bank.json", { ...headers, "content-length": 99 });
  upload.on("error", () => {}).write('{ "events"');
  await expect.poll(() => sound.files().length).toBe(2);
  expect(sound.text()).toBe("{}");
  upload.destroy();
  await expect.poll(() => sound.files()).toEqual(["bank.json"]);
  expect(sound.text()).toBe("{}");
});

test("no path or link leads out of the folder", async ({ sound, scratch, api }) => {
  const outside = join(scratch, "outside");
  mkdirSync(outside);
  writeFileSync(join(outside, "notes.json"), "private");
  sound.write({ "real/a.json": "a", ".git/config": "private" });
  symlinkSync(outside, join(sound.path, "folder"));
  symlinkSync(join(outside, "notes.json"), join(sound.path, "file.json"));
  symlinkSync(join(outside, "new.json"), join(sound.path, "dangling.json"));
  symlinkSync(join(sound.path, ".git"), join(sound.path, "git"));
  symlinkSync(join(sound.path, "real"), join(sound.path, "alias"));
  symlinkSync(sound.path, join(sound.path, "real/circle"));

  expect(Object.keys(await api.list()).sort()).toEqual(["alias/a.json", "real/a.json"]);
  for (const path of [
    "../outside/notes.json",
    "real/../../outside/notes.json",
    "..\\outside\\notes.json",
    join(outside, "notes.json"),
    "folder/notes.json",
    "folder/new.json",
    "file.json",
    "dangling.json",
    ".git/config",
    "git/config",
    "",
  ]) {
    for (const { status } of [
      await api.get(path),
      await api.put(path, "x"),
      await api.delete(path, "none"),
    ]) {
      expect([400, 403], path).toContain(status);
    }
  }
  expect(readFileSync(join(outside, "notes.json"), "utf8")).toBe("private");
  expect(existsSync(join(outside, "new.json"))).toBe(false);
});

test("other sites, other host names and other folders' pages are refused", async ({
  sound,
  api,
}) => {
  const own = new URL(sound.url);
  for (const headers of [
    { origin: "https://site.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
    { host: `site.example:${own.port}` },
    { host: `localhost.site.example:${own.port}` },
    { "x-forwarded-for": "192.0.2.1" },
  ]) {
    expect((await api.put("a.json", "1", "none", headers)).status).toBe(403);
    expect((await api.ask("GET", "api/files", headers)).status).toBe(403);
  }
  expect((await api.put("a.json", "1", "none", { "heelstrike-folder": "other" })).status).toBe(409);
  expect(sound.files()).toEqual([]);
  expect((await api.put("a.json", "1", "none", { origin: own.origin })).status).toBe(200);
});

test("in a server that listens everywhere, it answers only this computer", async ({ scratch }) => {
  const handler = studioHandler({ folder: scratch, base: "/studio/" });
  let remoteAddress = "127.0.0.1";
  const server = createServer((incoming, response) => {
    Object.defineProperty(incoming, "socket", { value: { remoteAddress } });
    handler(incoming, response, () => response.end("the game"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);
  expect(await (await get("/studio")).text()).toContain('name="heelstrike-folder"');
  remoteAddress = "192.0.2.1";
  expect((await get("/studio/")).status).toBe(403);
  expect((await get("/studio/api/changes")).status).toBe(403);
  expect(await (await get("/studios")).text()).toBe("the game");
  server.close();
  await handler.close();
});

test("a folder that does not exist is named", ({ scratch }) => {
  const { status, stderr } = heelstrike(["studio", "sonud"], scratch);
  expect(status).toBe(1);
  expect(stderr).toContain('there is no folder "sonud"');
});

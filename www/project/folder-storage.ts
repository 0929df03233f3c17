import { Outdated, type Storage, type Stored } from "./storage.js";

/** The sound folder, through the server in js/studio. */
export function folderStorage(folder: string): Storage {
  return {
    folder,
    async list() {
      return new Map<string, Stored>(await (await ask("api/files")).json());
    },
    async read(path) {
      return (await ask(addressOf(path))).blob();
    },
    async write(path, content, expected) {
      const response = await ask(addressOf(path), {
        method: content ? "PUT" : "DELETE",
        headers: { "heelstrike-version": expected ?? "none" },
        body: content,
      });
      return (await response.json()).version;
    },
    watch(onChange) {
      const changes = new EventSource("api/changes");
      changes.onopen = onChange;
      changes.onmessage = onChange;
    },
  };

  async function ask(address: string, init: RequestInit = {}): Promise<Response> {
    // Another project's server may have taken over the port since this page was opened.
    const headers = { ...init.headers, "heelstrike-folder": folderId() };
    const response = await fetch(address, { ...init, headers, cache: "no-store" }).catch(() => {
      throw new Error("the studio's server does not answer");
    });
    if (response.status === 412) throw new Outdated();
    if (!response.ok) throw new Error(await response.text());
    return response;
  }
}

/** The server names its folder in the page. A static host does not. */
export function servedFolder(): string | undefined {
  return folderTag()?.content;
}

function folderId(): string {
  return folderTag()?.dataset.id ?? "";
}

function folderTag(): HTMLMetaElement | null {
  return document.querySelector('meta[name="heelstrike-folder"]');
}

function addressOf(path: string): string {
  return `api/file?${new URLSearchParams({ path })}`;
}

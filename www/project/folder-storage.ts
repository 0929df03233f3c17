import { Outdated, type Storage, type Stored } from "./storage.js";

const REOPEN_MS = 1000;

/** The sound folder, through the server in js/studio. */
export function folderStorage(folder: string): Storage {
  return {
    folder,
    async list() {
      return new Map<string, Stored>(await (await ask("api/files")).json());
    },
    async read(path, version) {
      const response = await ask(addressOf(path), {
        headers: { "heelstrike-version": version },
      }).catch((error) => {
        throw error instanceof Outdated
          ? new Error(`${path} has been changed outside since then`)
          : error;
      });
      return response.blob();
    },
    async write(path, content, expected) {
      const response = await ask(addressOf(path), {
        method: content ? "PUT" : "DELETE",
        headers: { "heelstrike-version": expected ?? "none" },
        body: content,
      });
      return (await response.json()).version;
    },
    watch,
  };

  function watch(onChange: (buildProblem?: string) => void): void {
    const changes = new EventSource("api/changes");
    changes.onmessage = ({ data }) => onChange(JSON.parse(data).buildProblem);
    // The browser gives up for good when a server that is starting answers with anything else.
    changes.onerror = () => {
      if (changes.readyState === EventSource.CLOSED) setTimeout(watch, REOPEN_MS, onChange);
    };
  }

  async function ask(address: string, init: RequestInit = {}): Promise<Response> {
    // Another project's server may have taken over the port since this page was opened.
    const headers = { ...init.headers, "heelstrike-folder": folderId() };
    const response = await fetch(address, { ...init, headers, cache: "no-store" }).catch(() => {
      throw new Error("the studio's server does not answer");
    });
    if (response.status === 412) throw new Outdated();
    if (!response.ok)
      throw new Error((await response.text()) || `the server answered ${response.status}`);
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

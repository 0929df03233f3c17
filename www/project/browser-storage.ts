import { createStore, del, entries, get, promisifyRequest, set } from "idb-keyval";
import { isText, Outdated, type Storage, type Stored } from "./storage.js";

/** IndexedDB, which every tab of this page shares. */
export function browserStorage(): Storage {
  const files = createStore("heelstrike-files", "by-path");
  const contents = createStore("heelstrike-contents", "by-version");
  const otherTabs = new BroadcastChannel("heelstrike-files");

  /** Compares and replaces in one transaction, so that two tabs cannot both succeed. */
  const replace = (path: string, stored: Stored | undefined, expected?: string) =>
    files("readwrite", async (store) => {
      const current = await promisifyRequest<Stored | undefined>(store.get(path));
      if (current?.version !== expected) return false;
      if (stored) store.put(stored, path);
      else store.delete(path);
      await promisifyRequest(store.transaction);
      return true;
    });

  return {
    list: async () => new Map(await entries<string, Stored>(files)),
    async read(path, version) {
      const bytes = await get<ArrayBuffer>(version, contents);
      if (!bytes) throw new Error(`${path} is no longer in this browser's storage`);
      return new Blob([bytes]);
    },
    async write(path, content, expected) {
      const version = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const text = isText(path) ? await content?.text() : undefined;
      // WebKit refuses to store a Blob in a private window.
      if (content && text === undefined) await set(version, await content.arrayBuffer(), contents);
      const replaced = await replace(path, content ? { version, text } : undefined, expected);
      const unused = replaced ? expected : version;
      if (unused) await del(unused, contents);
      if (!replaced) throw new Outdated();
      otherTabs.postMessage(path);
      return content ? version : undefined;
    },
    watch(onChange) {
      otherTabs.onmessage = () => onChange();
    },
  };
}

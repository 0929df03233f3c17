import { createHash, type Hash } from "node:crypto";

export function newHash(): Hash {
  return createHash("sha256");
}

export function digest(hash: Hash): string {
  return hash.digest("hex").slice(0, 24);
}

export function hashOf(content: string | Uint8Array): string {
  return digest(newHash().update(content));
}

/** A file's name that needs no escaping in a URL, and is safe on any disk. */
export function hashedName(label: string, hash: string, ending: string): string {
  const words = label
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return `${words?.join("-").slice(-40).replace(/^-/, "") ?? "sound"}-${hash.slice(0, 12)}.${ending}`;
}

export function isHashedName(name: string): boolean {
  return /^[a-z\d-]+-[a-f\d]{12}(\.\d+)?\.[a-z\d]+$/.test(name);
}

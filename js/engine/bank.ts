import { eachWithUrl, type Json } from "../bank-urls.js";
import { binaryReader } from "../definitions/binary-reader.js";
import { SoundBank } from "../definitions/index.js";
import { readJSON } from "../definitions/json-text.js";
import { failure, requireText } from "../errors.js";
import { WATCH_BANK, type WatchBank } from "../live-bank.js";
import { type Bytes, isBytes, viewOf } from "../stored-bytes.js";
import type { Core } from "./core.js";
import { followRebuild, playablesOf, preloadInPlaceOf } from "./rebuilt-bank.js";
import { resolveUrl } from "./urls.js";

/** A bank, its JSON (parsed or as text), the bytes of its file in either form, or that file's URL. */
export type BankSource = SoundBank | string | URL | Bytes | object;

const BINARY_MAGIC = "HEEL";

/** @internal */
export async function loadBank(core: Core, source: BankSource): Promise<SoundBank> {
  const call = ++core.catalog.bankCalls;
  const isUrl = typeof source === "string" ? !/^\s*\{/.test(source) : source instanceof URL;
  let bank = isUrl ? await fetchBank(core, source) : readBank(source);
  apply(core, bank, call);
  const watch = (source as Record<symbol, WatchBank | undefined>)[Symbol.for(WATCH_BANK)];
  const isInUse = () => !core.disposed && core.catalog.banks.get(bank.id)?.call === call;
  watch?.(async () => {
    if (!isInUse()) return false;
    const next = await fetchBank(core, source);
    const dropOldFiles = await preloadInPlaceOf(core, bank, next);
    if (!isInUse()) return false;
    if (next.id !== bank.id) unloadBank(core, bank);
    apply(core, next, call);
    followRebuild(core, bank, next);
    dropOldFiles();
    bank = next;
    return true;
  });
  return bank;
}

function fetchBank(core: Core, url: BankSource): Promise<SoundBank> {
  // Revalidated, because a bank is loaded again to pick up its changes.
  return core.network.read(`${url}`, readBank, "no-cache");
}

function apply(core: Core, bank: SoundBank, call: number): void {
  const { raw, catalog } = core;
  const previous = catalog.banks.get(bank.id);
  // A slow download must not undo a later load or unload of the same bank.
  if (!raw || call < (previous?.call ?? (catalog.unloadedAt.get(bank.id) ?? 0) + 1)) return;
  const owner = previous?.owner ?? raw.newOwner();
  raw.applyBank(owner, bank);
  catalog.addBank({ bank, owner, call });
  for (const { parameter } of bank.bindings) core.compiler.parametersRead.add(parameter);
  const replaced = new Map(previous?.bank.events.map((event) => [event.id, event]));
  const pairs = bank.events.flatMap((event) => {
    const old = replaced.get(event.id);
    return old ? [[old, event] as const] : [];
  });
  core.replaceEvents(new Map(pairs));
}

/** @internal */
export function unloadBank(core: Core, bank: SoundBank | string): void {
  const { raw, catalog } = core;
  const id = requireText(bank instanceof SoundBank ? bank.id : bank, "a bank's id");
  const loaded = catalog.banks.get(id);
  if (raw && !loaded && !catalog.unloadedAt.has(id)) {
    throw failure("unknown-bank", `No loaded bank has the id "${id}"`);
  }
  catalog.removeBank(id);
  if (!raw || !loaded) return;
  raw.removeOwned(loaded.owner);
  core.assets.unload(core.prepare(playablesOf(loaded.bank)));
}

function readBank(source: BankSource, url?: string): SoundBank {
  const bytes = isBytes(source) && viewOf(source, "loadBank");
  const isBinary =
    bytes && String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC;
  if (isBinary && !binaryReader.read) {
    throw failure("binary-not-imported", 'To load a binary bank, first import "heelstrike/binary"');
  }
  const json = (isBinary ? binaryReader.read?.(bytes) : readJSON(source, "the bank")) as Json;
  if (!url || json?.relativeUrls !== true) return SoundBank.fromJSON(json);
  const resolve = (name: unknown) => (typeof name === "string" ? resolveUrl(name, url) : name);
  eachWithUrl(json, (holder) => {
    holder.url = resolve(holder.url);
    if (Array.isArray(holder.fallbackUrls)) holder.fallbackUrls = holder.fallbackUrls.map(resolve);
  });
  return SoundBank.fromJSON(json);
}

import { binaryReader } from "../definitions/binary-reader.js";
import { readJSON } from "../definitions/definition.js";
import { SoundBank } from "../definitions/index.js";
import { failure, requireText } from "../errors.js";
import { type Bytes, isBytes, viewOf } from "../stored-bytes.js";
import type { Core } from "./core.js";

/** A bank, its JSON (parsed or as text), the bytes of its file in either form, or that file's URL. */
export type BankSource = SoundBank | string | URL | Bytes | object;

const BINARY_MAGIC = "HEEL";

/** @internal */
export async function loadBank(core: Core, source: BankSource): Promise<SoundBank> {
  const call = ++core.catalog.bankCalls;
  const isUrl = typeof source === "string" ? !/^\s*\{/.test(source) : source instanceof URL;
  // Revalidated, because a bank is loaded again to pick up its changes.
  const bank = isUrl
    ? await core.network.read(`${source}`, readBank, "no-cache")
    : readBank(source);
  const { raw, catalog } = core;
  const previous = catalog.banks.get(bank.id);
  // A slow download must not undo a later load or unload of the same bank.
  if (raw && call > (previous?.call ?? catalog.unloadedAt.get(bank.id) ?? 0)) {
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
  return bank;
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
  core.assets.unload(core.prepare([...loaded.bank.events, ...(loaded.bank.scores ?? [])]));
}

function readBank(source: BankSource): SoundBank {
  const bytes = isBytes(source) && viewOf(source, "loadBank");
  if (!bytes || String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) !== BINARY_MAGIC) {
    return SoundBank.fromJSON(readJSON(source, "the bank"));
  }
  if (binaryReader.read) return SoundBank.fromJSON(binaryReader.read(bytes));
  throw failure("binary-not-imported", 'To load a binary bank, first import "heelstrike/binary"');
}

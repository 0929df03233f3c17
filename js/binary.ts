import { binaryReader } from "./definitions/binary-reader.js";
import type { Definition } from "./definitions/definition.js";
import { type AnyDefinition, fromJSON } from "./definitions/json.js";
import { readJSON } from "./definitions/json-text.js";
import { type Bytes, viewOf } from "./stored-bytes.js";
import { decodeDefinition, encodeDefinition, startStorage } from "./wasm/storage.js";

export type { Bytes };

/** Writes any definition or bank, or its JSON, in the compact binary form. */
export function toBinary(definition: Definition | object | string): Uint8Array<ArrayBuffer> {
  const json = readJSON(definition, "definition");
  startStorage();
  return encodeDefinition(json) as Uint8Array<ArrayBuffer>;
}

/** Restores what `toBinary` wrote. */
export function fromBinary(bytes: Bytes): AnyDefinition {
  return fromJSON(decode(viewOf(bytes, "fromBinary")));
}

function decode(bytes: Uint8Array): object {
  startStorage();
  return decodeDefinition(bytes);
}

binaryReader.read = decode;

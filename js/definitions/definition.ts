import { failure, messageOf } from "../errors.js";
import { checkDefinition, startRuntime } from "../wasm/runtime.js";

/** A definition as plain, type-tagged data. */
export interface DefinitionJSON {
  type: string;
  [field: string]: unknown;
}

/** A class of definitions, whose constructor is not for users. */
export interface DefinitionClass<T extends Definition> {
  readonly prototype: T;
  readonly type: string;
}

/** What every definition shares. Each is frozen, and was checked when it was made. */
export abstract class Definition {
  declare readonly type: string;

  protected constructor() {
    throw failure("invalid-definition", "A definition is made by from() or fromJSON(), not new");
  }

  /** Restores what `toJSON()` gave, or its text. */
  static fromJSON<T extends Definition>(this: DefinitionClass<T>, json: object | string): T {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass that was called.
    return define(this, typeof json === "string" ? parseJSON(json, "definition") : json);
  }

  toJSON(): DefinitionJSON {
    return JSON.parse(JSON.stringify({ ...this }));
  }
}

const prototypes = new Map<string, object>();

/** @internal */
export function register(classes: DefinitionClass<Definition>[]): void {
  for (const { type, prototype } of classes) prototypes.set(type, prototype);
}

/**
 * Makes a definition of one class from its fields, or passes on one that is already made.
 * @internal
 */
export function define<T extends Definition>(kind: DefinitionClass<T>, fields: object): T {
  const { type } = kind;
  const given = (fields as Partial<DefinitionJSON> | undefined)?.type ?? type;
  if (typeof fields !== "object" || fields === null || Array.isArray(fields) || given !== type) {
    const found = given === type ? String(fields) : `type "${given}"`;
    throw failure("invalid-definition", `${type}: expected an object of that type, not ${found}`);
  }
  return fields instanceof Definition ? (fields as T) : (make({ ...fields, type }) as T);
}

/** @internal */
export function make(json: unknown): Definition {
  startRuntime();
  return revive(checkDefinition(json), json) as Definition;
}

/** @internal */
export function parseJSON(text: string, subject: string): object {
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw failure("invalid-json", `${subject} is not valid JSON: ${messageOf(cause)}`, cause);
  }
}

/** Freezes checked JSON into instances, reusing the definitions that it was made from. */
function revive(checked: unknown, source: unknown): unknown {
  if (typeof checked !== "object" || checked === null) return checked;
  if (source instanceof Definition) return source;
  const fields = checked as Record<string, unknown>;
  for (const key of Object.keys(fields)) {
    fields[key] = revive(fields[key], (source as typeof fields | undefined)?.[key]);
  }
  const prototype = prototypes.get(fields.type as string);
  return Object.freeze(prototype ? Object.setPrototypeOf(fields, prototype) : fields);
}

import bankSchema from "heelstrike/schemas/bank.json" with { type: "json" };

/** As much of JSON Schema as the build writes from the declarations of the types. */
export interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  /** The name of the declared type, once `resolve` has followed a reference to it. */
  name?: string;
}

const DEFINITIONS = bankSchema.definitions as Record<string, Schema>;
const UNITS = { decibels: "dB", cents: "cents", seconds: "s", hertz: "Hz", degrees: "°" };
const STEPS: Record<string, number> = { dB: 0.5, cents: 10, s: 0.01, Hz: 10, "°": 5 };

export function definition(name: string): Schema {
  return { ...DEFINITIONS[name], name };
}

/** The names of the types in a union, such as "Clip". */
export function kindsOf(union: string): string[] {
  return (definition(union).oneOf ?? []).map((kind) => resolve(kind).name as string);
}

/** Follows references, and leaves out the `null` that an optional field allows. */
export function resolve(schema: Schema): Schema {
  const { $ref, allOf, anyOf, ...own } = schema;
  if ($ref) return { ...definition($ref.replace(/.*\//, "")), ...own };
  const inner = (allOf ?? anyOf)?.filter(({ type }) => type !== "null").map(resolve);
  if (!inner) return schema;
  return inner.length === 1 ? { ...inner[0], ...own } : { ...own, anyOf: inner };
}

export function fieldsOf(schema: Schema): [key: string, Schema][] {
  return Object.entries(schema.properties ?? {})
    .filter(([, field]) => field.const === undefined)
    .map(([key, field]) => [key, resolve(field)]);
}

export function fieldOf(type: string, key: string): Schema {
  return resolve(definition(type).properties?.[key] ?? {});
}

/** "Target bus" for `targetBusId`, and "Random" for `RandomContainerAudioClip`. */
export function titleOf(name: string): string {
  const words = name
    .replace(/^is(?=[A-Z\d])|(?<=.)(Id|Db|Seconds|Effect|(Container)?AudioClip)$/g, "")
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^(bpm|eq|url)$/i, (letters) => letters.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function unitOf({ description = "" }: Schema): string | undefined {
  return Object.entries(UNITS).find(([word]) =>
    description.match(RegExp(`\\bin ${word}`, "i")),
  )?.[1];
}

export function limitsOf(schema: Schema): { min?: number; max?: number; step: number } {
  const { type, minimum, exclusiveMinimum, maximum = Infinity } = schema;
  const usualStep = type === "integer" || maximum > 100 ? 1 : maximum <= 1 ? 0.05 : 0.1;
  const step = STEPS[unitOf(schema) ?? ""] ?? usualStep;
  return { min: minimum ?? exclusiveMinimum, max: maximum, step };
}

/** The least that is valid, for something that has just been added. */
export function initialValue(schema: Schema, key: string): unknown {
  if (schema.name === "AnimationCurve") return line(0, 0, 1, 1);
  if (schema.properties) {
    const required = fieldsOf(schema).filter(([name]) => schema.required?.includes(name));
    return Object.fromEntries(required.map(([name, field]) => [name, initialValue(field, name)]));
  }
  if (schema.type === "string") return schema.enum?.[0] ?? key;
  if (schema.type === "array") return [];
  return schema.type === "boolean" ? false : Math.max(1, schema.minimum ?? 1);
}

export function line(fromTime: number, fromValue: number, toTime: number, toValue: number) {
  return {
    keys: [
      { time: fromTime, value: fromValue },
      { time: toTime, value: toValue },
    ],
  };
}

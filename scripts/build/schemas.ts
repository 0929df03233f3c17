// JSON Schemas of the files that people edit. They are draft 7, because editors support all of it.
import {
  ABOVE_ZERO,
  type Declaration,
  type Declarations,
  declared,
  type Field,
  type Formats,
  type Limit,
  meaning,
  type Shape,
} from "./declarations.js";
import { folderDesign } from "./folder-schema.js";

type Schema = Record<string, unknown>;

/** The text of each schema, by file name. */
export function schemaFiles({ definitions, markup, manifest }: Formats): Map<string, string> {
  const schemas = Object.entries({
    "bank.json": new Writer(definitions).document("SoundBank"),
    "folder.json": folderDesign(new Writer(definitions).document("SoundBank")),
    "contacts.json": new Writer(markup).document("Markup"),
    "slices.json": editedManifest(manifest),
  });
  return new Map(schemas.map(([file, schema]) => [file, `${JSON.stringify(schema, null, 2)}\n`]));
}

/** `Manifest` is what gets written. What is read back may leave out all that is measured. */
function editedManifest(types: Declarations): Schema {
  const asGiven = { ...types, Settings: declared(types, "Choices") };
  const schema = new Writer(asGiven, {
    Manifest: { required: ["clips"] },
    Source: { required: undefined, additionalProperties: undefined },
    Excluded: { additionalProperties: undefined },
    // Enough to cut it again, or enough to play it.
    Clip: {
      required: undefined,
      anyOf: [{ required: ["start", "end"] }, { required: ["file", "start", "attack", "inPool"] }],
    },
  }).document("Manifest");
  const $schema = { description: "Where editors find this format's JSON Schema.", type: "string" };
  return { ...schema, properties: { $schema, ...(schema.properties as Schema) } };
}

class Writer {
  readonly #definitions: Record<string, Schema> = {};

  /** `changes` replace keywords in the schemas of the types that they name. */
  constructor(
    readonly types: Declarations,
    readonly changes: Record<string, Schema> = {},
  ) {}

  document(name: string): Schema {
    const $schema = "http://json-schema.org/draft-07/schema#";
    return { $schema, title: name, ...this.#named(name), definitions: this.#definitions };
  }

  #named(name: string): Schema {
    const type = declared(this.types, name);
    return { description: type.doc || undefined, ...this.#body(name, type), ...this.changes[name] };
  }

  #body(name: string, type: Declaration): Schema {
    if (type.kind === "choice") {
      return { type: "string", enum: type.names.map((each) => each.name) };
    }
    if (type.kind === "union") {
      const oneOf = type.variants.map((variant) => this.#shape(variant));
      return { type: "object", required: ["type"], oneOf };
    }
    const properties: Schema = type.tagged ? { type: { const: name } } : {};
    for (const field of type.fields) properties[field.key] = this.#field(field);
    return {
      type: "object",
      properties,
      required: type.fields.filter((field) => field.required).map((field) => field.key),
      additionalProperties: false,
    };
  }

  #field(field: Field): Schema {
    const schema = this.#shape(field.shape, field.limit);
    return {
      description: meaning(field) || undefined,
      // Draft 7 ignores whatever is beside a reference.
      ...(schema.$ref ? { allOf: [schema] } : schema),
      default: field.required || field.leftOut ? undefined : field.default,
    };
  }

  #shape(shape: Shape, limit: Limit = {}): Schema {
    switch (shape.kind) {
      case "flag":
        return { type: "boolean" };
      case "text":
        return { type: "string", const: limit.exactly, ...bounds(limit, "minLength", "maxLength") };
      case "number":
        return { type: "number", ...bounds(limit, "minimum", "maximum") };
      case "integer":
        return {
          type: "integer",
          minimum: Math.max(shape.least, limit.least ?? -Infinity),
          maximum: Math.min(shape.most, limit.most ?? Infinity),
        };
      case "optional":
        return { anyOf: [this.#shape(shape.of, limit), { type: "null" }] };
      case "either":
        return { anyOf: shape.forms.map((form) => this.#shape(form, limit)) };
      case "list": {
        const items = this.#shape(shape.of, limit.each);
        return { type: "array", items, ...bounds(limit, "minItems", "maxItems") };
      }
      case "byName":
        return {
          type: "object",
          additionalProperties: this.#shape(shape.of, limit.each),
          ...bounds(limit, "minProperties", "maxProperties"),
        };
      case "named":
        if (!this.#definitions[shape.name]) {
          // Listed before it is written, because it may hold itself.
          this.#definitions[shape.name] = {};
          this.#definitions[shape.name] = this.#named(shape.name);
        }
        return { $ref: `#/definitions/${shape.name}` };
    }
  }
}

function bounds({ least, most }: Limit, leastKeyword: string, mostKeyword: string): Schema {
  const schema: Schema = {};
  if (least === ABOVE_ZERO) schema.exclusiveMinimum = 0;
  else if (Number.isFinite(least)) schema[leastKeyword] = least;
  if (Number.isFinite(most)) schema[mostKeyword] = most;
  return schema;
}

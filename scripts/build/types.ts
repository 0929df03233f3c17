// TypeScript for the stored types: one file for each Rust module, so that imports run the same way.
// A tagged record `X` of `src/definition/m.rs` gives the abstract class `XFields`, which the class
// `X` in `js/definitions/m.ts` extends with its `from()`.
import {
  ABOVE_ZERO,
  type ChoiceType,
  type Declaration,
  type Declarations,
  declared,
  type Field,
  type Formats,
  meaning,
  type RecordType,
  type Shape,
} from "./declarations.js";

interface Style {
  frozen: boolean;
  /** Also writes each record as it may be given, and each choice as an object of its names. */
  madeInCode: boolean;
  /** The types that go by another name in TypeScript. */
  names: Record<string, string>;
}

const STYLES: Record<keyof Formats, Style> = {
  definitions: {
    frozen: true,
    madeInCode: true,
    names: { Clip: "AudioClip", Definition: "AnyDefinition", Effect: "BusEffect" },
  },
  markup: { frozen: true, madeInCode: false, names: {} },
  manifest: { frozen: false, madeInCode: false, names: {} },
};

/** The text of each module, by file name. */
export function typeFiles(formats: Formats): Map<string, string> {
  const modules = new Map<string, Module>();
  for (const format of Object.keys(STYLES) as (keyof Formats)[]) {
    for (const [name, type] of Object.entries(formats[format])) {
      const file = moduleOf(type);
      const module = modules.get(file) ?? new Module(file, formats[format], STYLES[format]);
      if (module.types !== formats[format]) throw new Error(`Two formats have a module ${file}`);
      modules.set(file, module);
      module.add(name, type);
    }
  }
  return new Map([...modules].map(([file, module]) => [`${file}.ts`, module.text()]));
}

class Module {
  readonly #imports = new Set<string>();
  readonly #blocks: string[] = [];

  constructor(
    readonly name: string,
    readonly types: Declarations,
    readonly style: Style,
  ) {}

  text(): string {
    const heading = `// Generated from the declarations in the Rust module \`${this.name}\`.`;
    return `${[[heading, ...this.#imports].join("\n"), ...this.#blocks].join("\n\n")}\n`;
  }

  add(rustName: string, type: Declaration): void {
    const name = this.style.names[rustName] ?? rustName;
    if (type.kind === "record") this.#addRecord(name, type);
    else if (type.kind === "choice") this.#addChoice(name, type);
    else {
      const variants = type.variants.map(
        (variant) => `\n  | ${this.#reference(variant.name, false)}`,
      );
      this.#blocks.push(`${comment(type.doc)}export type ${name} =${variants.join("")};`);
    }
  }

  #addChoice(name: string, { doc, names }: ChoiceType): void {
    if (this.style.madeInCode) {
      const members = names.map(
        (each) => `${comment(each.doc, "  ")}  ${capitalised(each.name)}: "${each.name}",\n`,
      );
      this.#blocks.push(
        `${comment(doc)}export const ${name} = Object.freeze({\n${members.join("")}});`,
      );
    }
    const union = names.map((each) => `"${each.name}"`).join(" | ");
    this.#blocks.push(`${comment(doc)}export type ${name} = ${union};`);
  }

  #addRecord(name: string, { doc, tagged, fields }: RecordType): void {
    const modifiers = (tagged ? "declare " : "") + (this.style.frozen ? "readonly " : "");
    const stored = fields.map((field) => this.#member(field, modifiers, false)).join("");
    if (tagged) {
      this.#imports.add('import { Definition } from "../definitions/definition.js";');
      const tag = `  static readonly type = "${name}";\n  declare readonly type: "${name}";\n`;
      const heading = `export abstract class ${name}Fields extends Definition`;
      this.#blocks.push(`${comment(doc)}${heading} {\n${tag}${stored}}`);
    } else {
      this.#blocks.push(`${comment(doc)}export interface ${name} {\n${stored}}`);
    }
    if (this.style.madeInCode) {
      const given = fields.map((field) => this.#member(field, "", true)).join("");
      this.#blocks.push(`${comment(doc)}export interface ${name}Input {\n${given}}`);
    }
  }

  /** `given` is for what a user writes, in which a field with a default may be left out. */
  #member(field: Field, modifiers: string, given: boolean): string {
    const { key, shape, limit, leftOut } = field;
    const optional = leftOut || (given && !field.required) ? "?" : "";
    // An optional one stays a string, which is all that an imported JSON file is known to hold.
    const literal = shape.kind === "text" && limit?.exactly && `"${limit.exactly}"`;
    const type = literal || this.#type(leftOut && "of" in shape ? shape.of : shape, given);
    const doc = [meaning(field), rangeOf(field), defaultOf(field)].filter(Boolean).join(" ");
    return `${comment(doc, "  ")}  ${modifiers}${key}${optional}: ${type};\n`;
  }

  #type(shape: Shape, given: boolean): string {
    switch (shape.kind) {
      case "flag":
        return "boolean";
      case "text":
        return "string";
      case "number":
      case "integer":
        return "number";
      case "optional":
        return `${this.#type(shape.of, given)} | null`;
      case "either":
        return shape.forms.map((form) => this.#type(form, given)).join(" | ");
      case "list": {
        const hole = given && shape.of.kind === "optional" ? " | undefined" : "";
        const item = this.#type(shape.of, given) + hole;
        return `${this.style.frozen ? "readonly " : ""}${item.includes(" ") ? `(${item})` : item}[]`;
      }
      case "byName": {
        const record = `Record<string, ${this.#type(shape.of, given)}>`;
        return this.style.frozen ? `Readonly<${record}>` : record;
      }
      case "named":
        return this.#reference(shape.name, given);
    }
  }

  #reference(rustName: string, given: boolean): string {
    const type = declared(this.types, rustName);
    const isClass = type.kind === "record" && type.tagged;
    const isInput = type.kind === "record" && !type.tagged && given;
    const name = (this.style.names[rustName] ?? rustName) + (isInput ? "Input" : "");
    const module = moduleOf(type);
    // The classes of this module import it, so here their fields stand for them.
    if (module === this.name) return isClass ? `${name}Fields` : name;
    this.#imports.add(
      `import type { ${name} } from "${isClass ? "../definitions" : "."}/${module}.js";`,
    );
    return name;
  }
}

function moduleOf({ path }: Declaration): string {
  return (path.split("::").at(-2) ?? path).replaceAll("_", "-");
}

function rangeOf({ shape, limit }: Field): string {
  const { kind } = shape.kind === "optional" ? shape.of : shape;
  const { least = -Infinity, most = Infinity } = limit ?? {};
  if (kind !== "number") return kind === "integer" ? "A whole number." : "";
  if (!Number.isFinite(most - least)) return "";
  return least === ABOVE_ZERO ? `Above 0, and at most ${most}.` : `From ${least} to ${most}.`;
}

function defaultOf({ default: value }: Field): string {
  return typeof value === "object" ? "" : `Default \`${JSON.stringify(value)}\`.`;
}

function comment(text: string, indent = ""): string {
  return text && `${indent}/** ${text} */\n`;
}

function capitalised(name: string): string {
  return name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
}

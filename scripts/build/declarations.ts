// The stored types, as `src/data/describe.rs` gives them.

export type Shape =
  | { kind: "flag" | "text" }
  | { kind: "number"; unit: string | null }
  | { kind: "integer"; least: number; most: number }
  | { kind: "optional" | "list" | "byName"; of: Shape }
  | { kind: "either"; forms: Shape[] }
  | Reference;

export interface Reference {
  kind: "named";
  name: string;
}

/** `least` and `most` bound a number or a length, and may be infinite. */
export interface Limit {
  least?: number;
  most?: number;
  each?: Limit;
  exactly?: string;
}

export interface Field {
  key: string;
  doc: string;
  shape: Shape;
  required: boolean;
  /** Absent from what is written, while it has no value. */
  leftOut: boolean;
  default: unknown;
  limit?: Limit;
}

interface Named {
  /** Its module and name in Rust. */
  path: string;
  doc: string;
}

export interface RecordType extends Named {
  kind: "record";
  tagged: boolean;
  fields: Field[];
}

export interface UnionType extends Named {
  kind: "union";
  variants: Reference[];
}

export interface ChoiceType extends Named {
  kind: "choice";
  names: { name: string; doc: string }[];
}

export type Declaration = RecordType | UnionType | ChoiceType;
export type Declarations = Record<string, Declaration>;
export type Formats = Record<"definitions" | "markup" | "manifest", Declarations>;

/** As the least of a range, it means "above 0". */
export const ABOVE_ZERO = Number.MIN_VALUE;

export function declared(types: Declarations, name: string): Declaration {
  const found = types[name];
  if (!found) throw new Error(`No stored type is named ${name}`);
  return found;
}

/** A field's own words, then its unit. */
export function meaning({ doc, shape }: Field): string {
  const inner = shape.kind === "optional" ? shape.of : shape;
  const unit = inner.kind === "number" && inner.unit ? `In ${inner.unit}.` : "";
  return `${doc} ${unit}`.trim();
}

import { type Node, type ParseError, parseTree } from "jsonc-parser";

const WIDTH = 100;

/**
 * The text of `value`, changing as little of `previous` as it can: what is unchanged keeps its
 * spelling and its layout, so that a diff shows only the edit. Keys keep their order too, unless
 * `reorder` says that the order in `value` matters.
 */
export function formatJson(value: unknown, previous?: string, { reorder = false } = {}): string {
  const plain = JSON.parse(JSON.stringify(value));
  const errors: ParseError[] = [];
  const root = previous && parseTree(previous, errors, { disallowComments: true });
  if (!root || errors.length > 0) return `${new Writer("", reorder).fresh(plain, "", 0)}\n`;
  const text = new Writer(previous, reorder).revised(root, plain, "", 0);
  return previous.slice(0, root.offset) + text + previous.slice(root.offset + root.length);
}

/** One member of an object or an array, with the node that it had in the previous text. */
interface Member {
  key?: string;
  value: unknown;
  node?: Node;
}

class Writer {
  readonly #previous: string;
  readonly #step: string;
  readonly #newline: string;
  readonly #reorder: boolean;

  constructor(previous: string, reorder: boolean) {
    this.#reorder = reorder;
    this.#previous = previous;
    this.#step = /^[ \t]+(?=\S)/m.exec(previous)?.[0] ?? "  ";
    this.#newline = previous.includes("\r\n") ? "\r\n" : "\n";
  }

  /** A list of objects has a line for each, so that adding one adds a line. */
  fresh(value: unknown, indent: string, column: number): string {
    if (!isContainer(value)) return JSON.stringify(value);
    const members = membersOf(value);
    const inner = indent + this.#step;
    const texts = members.map((member) => this.#member(member, inner));
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    if (texts.length === 0) return `${open}${close}`;
    const line = Array.isArray(value) ? `[${texts.join(", ")}]` : `{ ${texts.join(", ")} }`;
    const isList = Array.isArray(value) && value.some(isContainer);
    if (column > 0 && !isList && fits(line, column)) return line;
    const gap = this.#newline + inner;
    return open + gap + texts.join(`,${gap}`) + this.#newline + indent + close;
  }

  revised(node: Node, value: unknown, indent: string, column: number): string {
    const source = this.#slice(node.offset, endOf(node));
    if (matches(node, value, this.#reorder)) return source;
    const [first, second] = node.children ?? [];
    const last = node.children?.at(-1);
    const sameKind = isContainer(value) && Array.isArray(value) === (node.type === "array");
    if (!first || !last || !sameKind || Object.keys(value).length === 0) {
      return this.fresh(value, indent, column);
    }
    const opening = this.#slice(node.offset, first.offset);
    const inner = /\n([ \t]*)$/.exec(opening)?.[1] ?? indent;
    const usualGap = second
      ? this.#slice(endOf(first), second.offset)
      : `,${opening.includes("\n") ? opening.slice(1) : " "}`;
    const gaps = new Map(node.children?.map((child, at, all) => [child, all[at - 1]]));
    const members = pair(node, value);
    const place = (member: Member) => member.node?.offset ?? Number.MAX_SAFE_INTEGER;
    if (!this.#reorder && !Array.isArray(value)) members.sort((a, b) => place(a) - place(b));
    const body = members.map((member, at) => {
      const before = member.node && gaps.get(member.node);
      const gap = member.node && before ? this.#slice(endOf(before), member.node.offset) : usualGap;
      return (at > 0 ? gap : "") + this.#member(member, inner);
    });
    const text = opening + body.join("") + this.#slice(endOf(last), endOf(node));
    const outgrewItsLine = fits(source, column) && !fits(text, column);
    return outgrewItsLine ? this.fresh(value, indent, column) : text;
  }

  #member({ key, value, node }: Member, indent: string): string {
    const old = node?.type === "property" ? node.children?.[1] : node;
    const freshName = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const name = node && old ? this.#slice(node.offset, old.offset) : freshName;
    const column = indent.length + name.length + 1;
    return (
      name + (old ? this.revised(old, value, indent, column) : this.fresh(value, indent, column))
    );
  }

  #slice(from: number, to: number): string {
    return this.#previous.slice(from, to);
  }
}

/** Finds each member's old node: by key in an object, and from both ends in an array. */
function pair({ children = [] }: Node, value: object): Member[] {
  const members = membersOf(value);
  if (!Array.isArray(value)) {
    const nodes = new Map(children.map((node) => [node.children?.[0]?.value, node]));
    return members.map((member) => ({ ...member, node: nodes.get(member.key) }));
  }
  const shortest = Math.min(children.length, value.length);
  let tail = 0;
  while (tail < shortest && matches(children.at(-tail - 1) as Node, value.at(-tail - 1))) tail++;
  return members.map((member, at) => {
    if (at >= value.length - tail) return { ...member, node: children.at(at - value.length) };
    return { ...member, node: at < children.length - tail ? children[at] : undefined };
  });
}

function matches({ type, children, value: own }: Node, value: unknown, inOrder = false): boolean {
  if (!children) return own === value;
  if (!isContainer(value) || Array.isArray(value) !== (type === "array")) return false;
  const members = value as Record<string, unknown>;
  const keys = Object.keys(value);
  return (
    children.length === keys.length &&
    children.every((child, at) => {
      if (type === "array") return matches(child, members[at], inOrder);
      const [key, node] = child.children as [Node, Node];
      return (!inOrder || keys[at] === key.value) && matches(node, members[key.value], inOrder);
    })
  );
}

function membersOf(value: object): Member[] {
  if (Array.isArray(value)) return value.map((item) => ({ value: item }));
  return Object.entries(value).map(([key, item]) => ({ key, value: item }));
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function fits(text: string, column: number): boolean {
  return column + text.length <= WIDTH && !text.includes("\n");
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

export interface Edit {
  /** What Undo calls it. */
  label?: string;
  merge?: unknown;
}

/** Says whether the value was taken. `undefined` removes it. */
type Write<Value> = (value: Value | undefined, edit: Edit) => boolean;

type MemberOf<Value, Key> = Key extends keyof NonNullable<Value>
  ? NonNullable<NonNullable<Value>[Key]>
  : never;

/** One place in the design, which a control reads and writes without knowing where it is. */
export class Slot<Value = unknown> {
  readonly #read: () => Value | undefined;
  readonly #write: Write<Value>;

  constructor(read: () => Value | undefined, write: Write<Value>) {
    this.#read = read;
    this.#write = write;
  }

  get value(): Value | undefined {
    return this.#read();
  }

  set(value: Value | undefined, edit: Edit = {}): boolean {
    return this.#write(value, edit);
  }

  /** A member, by key or index. Setting it makes the object or the list if there is none. */
  at<Key extends keyof NonNullable<Value> & (string | number)>(key: Key) {
    type Member = MemberOf<Value, Key>;
    return new Slot<Member>(
      () => {
        const whole = Object(this.value);
        return Object.hasOwn(whole, key) ? whole[key] : undefined;
      },
      (member, edit) => {
        const label = edit.label ?? (typeof key === "string" ? `Change ${key}` : undefined);
        return this.set(withMember(this.value, key, member) as Value, { ...edit, label });
      },
    );
  }

  /** The same place in another form, or with a rule applied to what is written. */
  through<Shown = Value>(
    show: (stored: Value | undefined) => Shown | undefined,
    store: (shown: Shown, stored: Value | undefined) => Value | undefined,
  ): Slot<Shown> {
    return new Slot(
      () => show(this.value),
      (shown, edit) => this.set(shown === undefined ? undefined : store(shown, this.value), edit),
    );
  }

  /** The same place, for code that follows the schema and not the types. */
  as<Other>(): Slot<Other> {
    return this as unknown as Slot<Other>;
  }
}

/** A list that is left out of the file while it is empty. */
export function optionalList<Item>(slot: Slot<Item[]>): Slot<Item[]> {
  return slot.through(
    (items) => items ?? [],
    (items) => (items.length > 0 ? items : undefined),
  );
}

export function append<Item>(list: Slot<Item[]>, item: Item, label: string): boolean {
  return list.set([...(list.value ?? []), item], { label });
}

function withMember(whole: unknown, key: string | number, member: unknown): unknown {
  if (typeof key === "number") {
    return ((whole ?? []) as unknown[]).toSpliced(
      key,
      1,
      ...(member === undefined ? [] : [member]),
    );
  }
  const entries = Object.entries({ ...(whole as object), [key]: member });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

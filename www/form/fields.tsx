import { useId } from "preact/hooks";
import { append, optionalList, type Slot } from "../design/slot.js";
import type { Curve, Options } from "../design/types.js";
import { NumberField, Select, Switch, TextField } from "../ui/controls.js";
import { CurveEditor } from "./curve-editor.js";
import { Group, Item } from "./group.js";
import {
  fieldsOf,
  initialValue,
  limitsOf,
  resolve,
  type Schema,
  titleOf,
  unitOf,
} from "./schema.js";

/** What the schema cannot know. Each is by the field's key. */
export interface Hints {
  /** The only texts that it may hold, such as the ids of the buses. */
  choices?: Record<string, readonly string[]>;
  /** What an empty choice is called. */
  none?: Record<string, string>;
  /** What holds when it is left out, if not the schema's default. */
  defaults?: Options;
  /** What it holds when it has just been added. */
  initial?: Options;
}

interface FieldsProps extends Hints {
  schema: Schema;
  slot: Slot<Options>;
  omit?: readonly string[];
  /** The keys that are used most. */
  first?: readonly string[];
}

/** A control for each field that the schema declares, with the simple ones first. */
export function Fields({ schema, slot, omit = [], first = [], ...hints }: FieldsProps) {
  const fields = fieldsOf(schema).filter(([key]) => !omit.includes(key));
  const rank = ([key, { type }]: [string, Schema]) =>
    first.includes(key) ? -1 : Number(type === "object" || type === "array");
  return (
    <div class="fields">
      {fields
        .toSorted((a, b) => rank(a) - rank(b))
        .map(([key, field]) => (
          <Field
            key={key}
            name={key}
            schema={field}
            slot={slot.at(key).as()}
            isRequired={schema.required?.includes(key)}
            hints={hints}
          />
        ))}
    </div>
  );
}

interface FieldProps {
  name: string;
  schema: Schema;
  slot: Slot;
  isRequired?: boolean;
  hints?: Hints;
}

export function Field(props: FieldProps) {
  const { name, schema, slot, hints } = props;
  const id = useId();
  if (schema.type === "object") return <ObjectField {...props} />;
  if (schema.type === "array") return <ListField {...props} />;
  const fallback = hints?.defaults?.[name] ?? schema.default ?? undefined;
  const unit = unitOf(schema);
  const help = schema.description?.replaceAll("`", "");
  const style = slot.value === undefined ? "field" : "field changed";
  if (schema.type === "boolean") {
    const set = (on: boolean) => slot.set(on === Boolean(fallback) ? undefined : on);
    return (
      <div class={style} title={help}>
        <Switch checked={Boolean(slot.value ?? fallback)} onChange={set}>
          {titleOf(name)}
        </Switch>
      </div>
    );
  }
  return (
    <div class={style} title={help}>
      <label for={id}>{unit ? `${titleOf(name)} (${unit})` : titleOf(name)}</label>
      <Control {...props} id={id} fallback={fallback} />
    </div>
  );
}

function Control(props: FieldProps & { id: string; fallback: unknown }) {
  const { id, name, schema, slot, isRequired, hints, fallback } = props;
  const value = slot.value ?? undefined;
  const none = hints?.none?.[name] ?? "";
  const clear = isRequired ? undefined : () => slot.set(undefined);
  const choices = hints?.choices?.[name] ?? schema.enum;
  if (choices) {
    const options = choices.map((choice): [unknown, string] => [choice, choice]);
    if (!isRequired && fallback === undefined) options.unshift([undefined, none || "none"]);
    const set = (chosen: unknown) => slot.set(chosen === fallback && clear ? undefined : chosen);
    return <Select id={id} value={value ?? fallback} options={options} onChange={set} />;
  }
  if (schema.type === "number" || schema.type === "integer") {
    return (
      <NumberField
        {...limitsOf(schema)}
        id={id}
        value={value as number | undefined}
        fallback={fallback as number | undefined}
        placeholder={typeof fallback === "number" ? `${Number(fallback.toPrecision(4))}` : none}
        onCommit={(number, merge) => slot.set(number, { merge })}
        onClear={clear}
      />
    );
  }
  // What is left is text, or else a name or a number, such as where a change of music may come.
  const names = schema.anyOf?.flatMap((kind) => kind.enum ?? []);
  const read = (text: string) => (names && Number.isFinite(Number(text)) ? Number(text) : text);
  return (
    <>
      <TextField
        id={id}
        list={names ? `${id}-names` : name === "parameter" ? "parameter-names" : undefined}
        value={value?.toString()}
        placeholder={fallback?.toString() ?? none}
        onCommit={(text) => slot.set(text === "" && clear ? undefined : read(text))}
      />
      {names && <Suggestions id={`${id}-names`} names={names} />}
    </>
  );
}

export function Suggestions({ id, names }: { id: string; names: readonly string[] }) {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

function ObjectField({ name, schema, slot, isRequired, hints }: FieldProps) {
  const title = titleOf(name);
  const initial = hints?.initial?.[name] ?? initialValue(schema, name);
  const add = () => slot.set(initial, { label: `Add ${name}` });
  const remove = () => slot.set(undefined, { label: `Remove ${name}` });
  if (!slot.value) return <Group title={title} help={schema.description} onAdd={add} />;
  return (
    <Group title={title} help={schema.description} onRemove={isRequired ? undefined : remove}>
      {schema.name === "AnimationCurve" ? (
        <CurveEditor label={title} slot={slot.as<Curve>()} />
      ) : (
        <Fields schema={schema} slot={slot.as()} choices={hints?.choices} />
      )}
    </Group>
  );
}

function ListField({ name, schema, slot, hints }: FieldProps) {
  const list = optionalList(slot.as<unknown[]>());
  const item = resolve(schema.items ?? {});
  const add = () =>
    append(list, hints?.initial?.[name] ?? initialValue(item, name), `Add to ${name}`);
  return (
    <Group title={titleOf(name)} help={schema.description} onAdd={add}>
      {list.value?.map((_, at) => (
        <Item key={at} title={`${titleOf(name).replace(/s$/, "")} ${at + 1}`} slot={list.at(at)}>
          {item.properties ? (
            <Fields schema={item} slot={list.at(at).as()} choices={hints?.choices} />
          ) : (
            <Field name="value" schema={item} slot={list.at(at).as()} isRequired />
          )}
        </Item>
      ))}
    </Group>
  );
}

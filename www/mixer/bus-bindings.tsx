import { commit, design } from "../design/design.js";
import { freeName } from "../design/names.js";
import { append, optionalList } from "../design/slot.js";
import type { Binding, Bus } from "../design/types.js";
import { NEW_BINDING, rangeOf, rescaled } from "../form/bindings.js";
import { CurveEditor } from "../form/curve-editor.js";
import { Fields } from "../form/fields.js";
import { Group, Item } from "../form/group.js";
import { definition, fieldOf, fieldsOf, titleOf } from "../form/schema.js";
import type { Axis } from "../ui/axis.js";
import { Select } from "../ui/controls.js";
import { targetsFor, withBuses } from "./buses.js";

/** Something on a bus that can follow a parameter. */
interface Property {
  title: string;
  range: Axis;
  target?: string;
  targetBusId?: string;
  /** The place of its effect, which may have no id yet. */
  effect?: number;
}

const SCHEMA = definition("ParameterBinding");

export function BusBindings({ bus }: { bus: Bus }) {
  const list = optionalList(design.at("bindings"));
  const all = list.value ?? [];
  const properties = propertiesOf(bus);
  const add = () => {
    const taken = all.filter(({ busId }) => busId === bus.id).map(({ parameter }) => parameter);
    const parameter = freeName(NEW_BINDING.parameter, taken);
    append(list, { parameter, busId: bus.id, curve: NEW_BINDING.curve }, "Add a binding");
  };
  const own = [...all.entries()].filter(([, { busId }]) => busId === bus.id);
  return (
    <Group title="Bindings" help={SCHEMA.description} onAdd={add}>
      {own.map(([at, binding], place) => {
        const bound = properties.find((property) => isBound(property, binding, bus));
        const range = bound?.range ?? rangeOf(binding.target);
        return (
          <Item key={at} title={`Binding ${place + 1}`} slot={list.at(at)}>
            <Fields
              schema={SCHEMA}
              slot={list.at(at).as()}
              omit={["busId", "curve", "target", "targetBusId", "effectId"]}
            />
            <Select
              label="Target"
              value={bound}
              options={properties.map((property) => [property, property.title])}
              onChange={(property) => property && retarget(bus, at, range, property)}
            />
            <CurveEditor label="Binding" slot={list.at(at).at("curve")} values={range} />
          </Item>
        );
      })}
    </Group>
  );
}

function propertiesOf({ id, effects = [] }: Bus): Property[] {
  const sends = targetsFor(id).map((targetBusId) => ({
    title: `Send to ${targetBusId}`,
    range: rangeOf("send"),
    target: "send",
    targetBusId,
  }));
  const fields = effects.flatMap(({ type }, effect) =>
    fieldsOf(definition(type))
      // The rest of a reverb is built into its response.
      .filter(
        ([key, field]) => field.type === "number" && (type !== "ReverbEffect" || key === "mix"),
      )
      .map(([target]) => ({
        title: `${effect + 1}. ${titleOf(type)}: ${titleOf(target)}`,
        range: usualRange(type, target),
        target,
        effect,
      })),
  );
  return [{ title: "Volume", range: rangeOf("volume") }, ...sends, ...fields];
}

function usualRange(type: string, key: string): Axis {
  if (key === "frequency") return rangeOf(key);
  if (key.endsWith("Db") && key !== "ceilingDb") return rangeOf("gainDb");
  const { minimum = 0.1, maximum = 1 } = fieldOf(type, key);
  return { min: minimum, max: Math.min(maximum, 40) };
}

function isBound({ target = "volume", targetBusId, effect }: Property, binding: Binding, bus: Bus) {
  const effectId = effect === undefined ? undefined : (bus.effects?.[effect]?.id ?? "");
  return (
    target === (binding.target ?? "volume") &&
    targetBusId === binding.targetBusId &&
    effectId === binding.effectId
  );
}

/** An effect is given an id when it is first bound. */
function retarget(bus: Bus, at: number, from: Axis, to: Property): void {
  const next = structuredClone(withBuses());
  const effects = next.buses?.find(({ id }) => id === bus.id)?.effects ?? [];
  const effect = effects[to.effect ?? -1];
  const taken = effects.map(({ id }) => id ?? "");
  if (effect) effect.id ??= freeName(titleOf(effect.type).toLowerCase(), taken);
  const binding = next.bindings?.[at] as Binding;
  const { target, targetBusId, range } = to;
  const curve = rescaled(binding.curve, from, range);
  Object.assign(binding, { target, targetBusId, effectId: effect?.id, curve });
  commit(next, { label: "Change a binding's target" });
}

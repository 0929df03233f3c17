import { commit } from "../design/design.js";
import { append, optionalList, Slot } from "../design/slot.js";
import type { Bus, Effect } from "../design/types.js";
import { Fields } from "../form/fields.js";
import { Group, Item } from "../form/group.js";
import { definition, kindsOf, titleOf } from "../form/schema.js";
import { project } from "../project/project.js";
import { isRecording } from "../shell/drops.js";
import { Button, Select } from "../ui/controls.js";
import { withBuses } from "./buses.js";
import { EqCurve } from "./eq-curve.js";

export function Effects({ bus }: { bus: Slot<Bus> }) {
  const list = optionalList(bus.at("effects"));
  const effects = list.value ?? [];
  const add = (
    <Select
      isMenu
      label="Add an effect"
      value=""
      options={[["", "Add…"], ...kindsOf("Effect").map((type) => [type, titleOf(type)] as const)]}
      onChange={(type) => type && append(list, { type }, `Add ${titleOf(type)}`)}
    />
  );
  const raise = (at: number) =>
    list.set(effects.toSpliced(at - 1, 2, effects[at] as Effect, effects[at - 1] as Effect), {
      label: "Move an effect",
    });
  return (
    <Group title="Effects" actions={add}>
      <EqCurve effects={list} />
      {effects.map(({ type }, at) => (
        <Item
          key={at}
          title={`${at + 1}. ${titleOf(type)}`}
          slot={withItsBindings(bus, at)}
          actions={
            at > 0 && (
              <Button
                class="small"
                aria-label={`Move effect ${at + 1} up`}
                onClick={() => raise(at)}
              >
                ↑
              </Button>
            )
          }
        >
          <Fields
            schema={definition(type)}
            slot={withItsBindings(bus, at).as()}
            choices={
              type === "ReverbEffect" ? { url: project.paths.value.filter(isRecording) } : {}
            }
            none={{ url: "generated", id: "for bindings" }}
          />
        </Item>
      ))}
    </Group>
  );
}

/** An effect whose bindings follow a change of its id, and go when it does. */
function withItsBindings(bus: Slot<Bus>, at: number): Slot<Effect> {
  const plain = optionalList(bus.at("effects")).at(at);
  return new Slot(
    () => plain.value,
    (effect, edit) => {
      const [own, from] = [bus.value as Bus, plain.value?.id];
      if (from === undefined || from === effect?.id) return plain.set(effect, edit);
      const next = withBuses();
      const effects = own.effects?.toSpliced(at, 1, ...(effect ? [effect] : []));
      const bindings = next.bindings?.flatMap((binding) => {
        if (binding.busId !== own.id || binding.effectId !== from) return binding;
        // Without an id they would be refused, which is better than losing them unasked.
        return effect ? { ...binding, effectId: effect.id ?? from } : [];
      });
      const buses = next.buses?.map((other) => (other.id === own.id ? { ...own, effects } : other));
      return commit({ ...next, buses, bindings }, edit);
    },
  );
}

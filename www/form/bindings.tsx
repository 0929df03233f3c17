import { busIds } from "../design/design.js";
import { append, optionalList, type Slot } from "../design/slot.js";
import type { Binding, Curve } from "../design/types.js";
import { type Axis, FREQUENCIES, shareOf, valueAt } from "../ui/axis.js";
import { clamp } from "../ui/handle.js";
import { CurveEditor } from "./curve-editor.js";
import { Fields } from "./fields.js";
import { Group, Item } from "./group.js";
import { definition, fieldOf, line } from "./schema.js";

const VOLUMES: Axis = { min: 0, max: 1 };
const RANGES: Record<string, Axis> = {
  pitch: { min: -1200, max: 1200 },
  pan: { min: -1, max: 1 },
  lowpass: FREQUENCIES,
  highpass: FREQUENCIES,
  frequency: FREQUENCIES,
  gainDb: { min: -24, max: 24 },
};

export function rangeOf(target: string | undefined): Axis {
  return RANGES[target ?? ""] ?? VOLUMES;
}

/** The same shape in another range, so that a volume of 1 does not become a cutoff of 1 Hz. */
export function rescaled({ keys }: Curve, from: Axis, to: Axis): Curve {
  const scale = (value: number) => valueAt(to, clamp(shareOf(from, value)));
  return { keys: keys.map(({ time, value }) => ({ time, value: scale(value) })) };
}

export const NEW_BINDING = { parameter: "intensity", curve: line(0, 0, 1, 1) };

/** The bindings of an event, a clip or a score. */
export function Bindings({ slot, targets }: { slot: Slot<Binding[]>; targets?: string[] }) {
  const list = optionalList(slot);
  return (
    <Group
      title="Bindings"
      help={definition("Binding").description}
      onAdd={() => append(list, NEW_BINDING, "Add a binding")}
    >
      {list.value?.map(({ target }, at) => {
        const binding = list.at(at).through((stored) => stored, followTarget);
        return (
          <Item key={at} title={`Binding ${at + 1}`} slot={binding}>
            <Fields
              schema={definition("Binding")}
              slot={binding.as()}
              omit={target === "send" ? ["curve"] : ["curve", "busId"]}
              choices={{
                busId: busIds.value,
                target: targets ?? fieldOf("Binding", "target").enum ?? [],
              }}
            />
            <CurveEditor label="Binding" slot={binding.at("curve")} values={rangeOf(target)} />
          </Item>
        );
      })}
    </Group>
  );
}

function followTarget(next: Binding, before: Binding | undefined): Binding {
  if (next.target === before?.target) return next;
  const [from, to] = [rangeOf(before?.target), rangeOf(next.target)];
  return {
    ...next,
    busId: next.target === "send" ? busIds.value.at(-1) : undefined,
    curve: from === to ? next.curve : rescaled(next.curve, from, to),
  };
}

import { busIds } from "../design/design.js";
import { checkName } from "../design/names.js";
import { append, optionalList, type Slot } from "../design/slot.js";
import type { Bus } from "../design/types.js";
import { Fields } from "../form/fields.js";
import { Group, Item } from "../form/group.js";
import { definition } from "../form/schema.js";
import { Button, Select, Slider, TextField } from "../ui/controls.js";
import { BusBindings } from "./bus-bindings.js";
import { deleteBus, isPermanent, renameBus, targetsFor } from "./buses.js";
import { Effects } from "./effects.js";

const KEEPS_ITS_NAME = "Sounds go to this bus by default, so it keeps its name.";

export function BusPanel({ slot, onRename }: { slot: Slot<Bus>; onRename(id: string): void }) {
  const bus = slot.value as Bus;
  return (
    <aside class="panel" aria-label="Chosen bus">
      <section>
        <div class="row title-row">
          <TextField
            class="title"
            label="Bus name"
            value={bus.id}
            check={isPermanent(bus.id) ? () => KEEPS_ITS_NAME : checkName(busIds.value)}
            onCommit={(name) => renameBus(bus.id, name) && onRename(name)}
          />
          <Button
            disabled={!bus.parentId || isPermanent(bus.id)}
            onClick={() => deleteBus(bus.id, bus.parentId as string)}
          >
            Delete
          </Button>
        </div>
        <Fields
          schema={definition("BusDefinition")}
          slot={slot.as()}
          omit={["id", "gainDb", "effects", "sends"]}
          choices={{ parentId: targetsFor(bus.id) }}
          none={{ parentId: "the output" }}
        />
      </section>
      <section>
        <Effects bus={slot} />
      </section>
      <section>
        <Sends slot={slot} />
      </section>
      <section>
        <BusBindings bus={bus} />
      </section>
    </aside>
  );
}

function Sends({ slot }: { slot: Slot<Bus> }) {
  const list = optionalList(slot.at("sends"));
  const sends = list.value ?? [];
  const free = targetsFor(slot.value?.id ?? "").filter(
    (id) => !sends.some(({ targetBusId }) => targetBusId === id),
  );
  const add = free.length > 0 && (
    <Select
      isMenu
      label="Add a send"
      value=""
      options={[["", "Add…"], ...free.map((id) => [id, id] as const)]}
      onChange={(targetBusId) =>
        targetBusId && append(list, { targetBusId, levelDb: -12 }, "Add a send")
      }
    />
  );
  return (
    <Group title="Sends" help={definition("BusSend").description} actions={add}>
      {sends.map(({ targetBusId, levelDb = 0 }, at) => (
        <Item key={targetBusId} title={`To ${targetBusId}`} slot={list.at(at)}>
          <Slider
            label="Level"
            min={-60}
            max={12}
            step={0.5}
            value={levelDb}
            describe={(level) => `${level} dB`}
            onInput={(level, merge) =>
              list.at(at).at("levelDb").set(level, { label: "Change a send", merge })
            }
          />
        </Item>
      ))}
    </Group>
  );
}

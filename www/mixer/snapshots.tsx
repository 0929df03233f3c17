import { busIds, design } from "../design/design.js";
import { checkName, freeName } from "../design/names.js";
import { append, optionalList } from "../design/slot.js";
import { Fields } from "../form/fields.js";
import { Group, Item } from "../form/group.js";
import { definition } from "../form/schema.js";
import { Button, NumberField, TextField } from "../ui/controls.js";
import { heardSnapshots, toggle } from "./listening.js";

export function Snapshots() {
  const list = optionalList(design.at("snapshots"));
  const ids = list.value?.map(({ id }) => id) ?? [];
  const add = () => append(list, { id: freeName("snapshot", ids), gains: {} }, "Add a snapshot");
  return (
    <Group title="Snapshots" onAdd={add}>
      {ids.length === 0 && (
        <p class="hint">A state of the mix, such as "paused", in decibels by bus.</p>
      )}
      {ids.map((id, at) => {
        const snapshot = list.at(at);
        return (
          <fieldset key={at} class="item group" aria-label={`Snapshot ${id}`}>
            <div class="heading">
              <TextField
                class="title"
                label="Snapshot name"
                value={id}
                check={checkName(ids)}
                onCommit={(name) => snapshot.at("id").set(name, { label: "Rename a snapshot" })}
              />
              <Button
                class="small"
                aria-pressed={heardSnapshots.value.includes(id)}
                onClick={() => toggle(heardSnapshots, id)}
              >
                Hear
              </Button>
              <Button
                class="small"
                onClick={() => snapshot.set(undefined, { label: `Remove ${id}` })}
              >
                Remove
              </Button>
            </div>
            <div class="fields narrow">
              {busIds.value.map((busId) => {
                const gain = snapshot.at("gains").at(busId);
                const label = `Change ${busId} in ${id}`;
                return (
                  // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input.
                  <label key={busId} class={gain.value === undefined ? "field" : "field changed"}>
                    <span title={busId}>{busId}</span>
                    <NumberField
                      value={gain.value}
                      placeholder="dB"
                      onCommit={(decibels, merge) => gain.set(decibels, { label, merge })}
                      onClear={() => gain.set(undefined, { label })}
                    />
                  </label>
                );
              })}
            </div>
          </fieldset>
        );
      })}
    </Group>
  );
}

export function Duckers() {
  const list = optionalList(design.at("duckers"));
  const ids = busIds.value;
  const schema = definition("DuckingRule");
  const targetBusId = ids.includes("music") ? "music" : (ids.at(-1) ?? "");
  const triggerBusId = ids.includes("effects") ? "effects" : (ids.at(-2) ?? "");
  return (
    <Group
      title="Duckers"
      onAdd={() => append(list, { triggerBusId, targetBusId }, "Add a ducker")}
    >
      {list.value?.length === 0 && <p class="hint">{schema.description}</p>}
      {list.value?.map((ducker, at) => (
        <Item
          key={at}
          title={`${ducker.triggerBusId} ducks ${ducker.targetBusId}`}
          slot={list.at(at)}
        >
          <Fields
            schema={schema}
            slot={list.at(at).as()}
            choices={{ triggerBusId: ids, targetBusId: ids }}
          />
        </Item>
      ))}
    </Group>
  );
}

import { ClipEditor } from "../clips/clip-editor.js";
import { EMPTY } from "../clips/tree.js";
import { busIds } from "../design/design.js";
import { eventDefaults, eventSlot } from "../design/events.js";
import { Bindings } from "../form/bindings.js";
import { Fields } from "../form/fields.js";
import { Group } from "../form/group.js";
import { definition, fieldsOf, line } from "../form/schema.js";

const SCHEMA = definition("EventDescription");
const SHOWN_ELSEWHERE = ["id", "rootClip", "release", "bindings"];
/** These do nothing unless the event is 3D, so they have a heading of their own. */
const SPATIAL = /^(is3D|distance.*|attenuation|panningModel|cone|doppler|spread|occlusion)$/;
const KEYS = fieldsOf(SCHEMA).map(([key]) => key);

export function EventOptions({ id }: { id: string }) {
  const slot = eventSlot(id);
  const defaults = eventDefaults(id);
  const values = { ...defaults, ...slot.value };
  const isShown = (key: string) => values.is3D || key === "is3D" || key in (slot.value ?? {});
  return (
    <>
      <section>
        <h2>Event</h2>
        <Fields
          schema={SCHEMA}
          slot={slot.as()}
          omit={[...SHOWN_ELSEWHERE, ...KEYS.filter((key) => SPATIAL.test(key))]}
          choices={{ busId: busIds.value }}
          none={{ maxInstances: "any number" }}
          defaults={defaults}
        />
      </section>
      <section>
        <h2>Space</h2>
        <Fields
          schema={SCHEMA}
          slot={slot.as()}
          omit={KEYS.filter((key) => !SPATIAL.test(key) || !isShown(key))}
          defaults={defaults}
          initial={{
            attenuation: line(0, 1, Number(values.distanceMax ?? 100), 0),
            cone: { inner: 90, outer: 180 },
          }}
        />
      </section>
      <section>
        <Bindings slot={slot.at("bindings")} />
      </section>
    </>
  );
}

export function Release({ id }: { id: string }) {
  const slot = eventSlot(id).at("release");
  const help = SCHEMA.properties?.release?.description;
  const add = () => slot.set(EMPTY, { label: "Add a release" });
  const remove = () => slot.set(undefined, { label: "Remove the release" });
  if (slot.value === undefined) return <Group title="Release" help={help} onAdd={add} />;
  return (
    <Group title="Release" help={help} onRemove={remove}>
      <ClipEditor label="Release clips" slot={slot} owner={id} />
    </Group>
  );
}

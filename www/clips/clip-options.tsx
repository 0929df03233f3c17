import { soundDefaults } from "../design/events.js";
import type { Slot } from "../design/slot.js";
import type { Clip, StoredClip } from "../design/types.js";
import { Bindings } from "../form/bindings.js";
import { Field, Fields } from "../form/fields.js";
import { Group } from "../form/group.js";
import { definition, fieldsOf, resolve, titleOf } from "../form/schema.js";
import { Select } from "../ui/controls.js";
import * as tree from "./tree.js";

/** The tree shows these, or the build decides them. */
const NOT_OPTIONS = ["children", "child", "bindings", ...Object.keys(tree.PER_CHILD)];
const DECIDED_BY_BUILD = ["url", "fallbackUrls", "built"];

interface ClipOptionsProps {
  root: Slot<StoredClip>;
  path: tree.Path;
  owner?: string;
}

export function ClipOptions({ root, path, owner }: ClipOptionsProps) {
  const slot = tree.slotAt(root, path);
  const clip = slot.value as Clip;
  const defaults = clip.sound === undefined ? undefined : soundDefaults(clip.sound, owner);
  const schema = definition(clip.type ?? defaults?.type ?? tree.RANDOM);
  const kinds = tree.CONTAINERS.filter(
    (kind) => kind !== tree.REPEAT || tree.childrenOf(clip).length === 1,
  );
  const kind = clip.type !== undefined && tree.CONTAINERS.includes(clip.type) && (
    <Select
      label="Kind of container"
      value={clip.type}
      options={kinds.map((type) => [type, titleOf(type)])}
      onChange={(type) => slot.set(tree.changeKind(clip, type), { label: "Change a container" })}
    />
  );
  return (
    <Group title="Chosen clip" actions={kind}>
      {clip.type && <p class="hint">{schema.description?.replaceAll("`", "")}</p>}
      {path.length > 0 && <InParent parent={tree.slotAt(root, path.slice(0, -1))} path={path} />}
      <Fields
        schema={schema}
        slot={slot}
        omit={defaults ? [...NOT_OPTIONS, ...DECIDED_BY_BUILD] : NOT_OPTIONS}
        first={["parameter", "gain", "pitch", "gainRandom", "pitchRandom"]}
        defaults={defaults}
        initial={{ scatter: { min: 2, max: 10 } }}
      />
      {schema.properties?.bindings && (
        <Bindings slot={slot.at("bindings")} targets={["volume", "pitch"]} />
      )}
    </Group>
  );
}

/** What its container holds for it: a weight, a name or a curve. */
function InParent({ parent, path }: { parent: Slot<Clip>; path: tree.Path }) {
  const lists = fieldsOf(definition(parent.value?.type ?? "")).filter(
    ([key]) => key in tree.PER_CHILD,
  );
  return lists.map(([key, { items = {}, description }]) => {
    const slot = tree.extraOf(parent, key, path.at(-1) as number);
    // A curve needs a parameter to read.
    const fading = parent.through(
      (blend) => blend,
      (blend): Clip => ({ ...blend, parameter: blend.parameter ?? "intensity" }),
    );
    return (
      <div key={key} class="fields">
        <Field
          name={key === "curves" ? "volumeInBlend" : key.replace(/s$/, "")}
          schema={{ ...resolve(items), description }}
          slot={key === "curves" ? tree.extraOf(fading, key, path.at(-1) as number) : slot}
          hints={{ defaults: { weight: 1 } }}
        />
      </div>
    );
  });
}

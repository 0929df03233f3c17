import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Object3D } from "three";
import { eventIds } from "../design/design.js";
import { Button, Select } from "../ui/controls.js";
import type { Character } from "./character.js";
import { withEntry } from "./markup-edits.js";
import { measureAgain } from "./measuring.js";

const FOOT_NAMES = ["left", "right", "frontLeft", "frontRight", "hindLeft", "hindRight"];

/** For each name of mark: the bone that it is measured on, if it is a foot, and its sound. */
export function Names({ character }: { character: Character }) {
  const [markup, root] = [character.markup.value, character.rig.value?.root];
  const feet = character.analysis.value?.feet ?? [];
  const [newFeet, setNewFeet] = useState(feet.length > 0 ? [] : ["left", "right"]);
  const bones = useMemo(() => bonesOf(root).map((bone) => [bone, bone] as const), [root]);
  if (!markup) return null;
  const marked = Object.values(markup.clips).flatMap(({ contacts }) => contacts);
  const events = new Map(Object.entries(markup.events ?? {}));
  const names = [
    ...new Set([...[...feet, ...marked].map(({ name }) => name), ...events.keys(), ...newFeet]),
  ];
  const boneOf = (name: string) => feet.find((foot) => foot.name === name)?.bone ?? "";

  const setBone = (name: string, bone: string) =>
    measureAgain(character, "Choose a foot", () => {
      const now = character.analysis.value?.feet.map(({ name, bone }) => [name, bone]);
      return { bones: withEntry(Object.fromEntries(now ?? []), name, bone) };
    });
  const setSound = (name: string, id: string) =>
    character.save("Choose a sound", { ...markup, events: withEntry(markup.events, name, id) });
  const unknown = [...events].filter(([, id]) => !eventIds.value.includes(id));
  const unused = FOOT_NAMES.filter((name) => !names.includes(name));
  return (
    <section>
      <div class="mark-names">
        <h2>Marks</h2>
        <h2>Foot bone</h2>
        <h2>Sound</h2>
        {names.map((name) => (
          <Fragment key={name}>
            <b>{name}</b>
            <Select
              label={`Bone of ${name}`}
              value={boneOf(name)}
              options={[["", "By hand"], ...bones]}
              onChange={(bone) => setBone(name, bone)}
            />
            <Select
              label={`Sound of ${name}`}
              value={events.get(name) ?? ""}
              options={[
                ["", boneOf(name) || feet.length === 0 ? "The steps" : "Silent"],
                ...eventIds.value.map((id) => [id, id] as const),
              ]}
              onChange={(id) => setSound(name, id)}
            />
          </Fragment>
        ))}
      </div>
      <ul class="notes warning">
        {unknown.map(([name, id]) => (
          <li key={name}>{`The project has no event "${id}", so "${name}" is silent here.`}</li>
        ))}
      </ul>
      <div class="row">
        <Select
          label="Add a foot"
          value=""
          options={[["", "Add a foot…"], ...unused.map((name) => [name, name] as const)]}
          onChange={(name) => name && setNewFeet([...newFeet, name])}
        />
        {markup.bones && (
          <Button onClick={() => measureAgain(character, "Find the feet", { bones: undefined })}>
            Find the feet
          </Button>
        )}
      </div>
    </section>
  );
}

/** A rig of plain nodes has no bones, and then any node may be a foot. */
function bonesOf(root: Object3D | undefined): string[] {
  const bones = root?.getObjectsByProperty("isBone", true) ?? [];
  const nodes = bones.length > 0 ? bones : (root?.getObjectsByProperty("isObject3D", true) ?? []);
  return [...new Set(nodes.flatMap(({ name }) => name || []))];
}

import { project } from "../project/project.js";
import { baseName } from "../shared/names.js";
import { pickFiles } from "../shell/drops.js";
import { Button, Select } from "../ui/controls.js";
import { RemoveButton } from "../ui/remove-button.js";
import type { Character } from "./character.js";
import { characters, EXAMPLE, showCharacter } from "./characters.js";
import { measureAgain, unfinished } from "./measuring.js";
import { UP_AXES } from "./up.js";

const AXES = UP_AXES.map((axis) => [axis, `${axis.toUpperCase().replace("-", "−")} up`] as const);

export function RigSection({ character, clip }: { character?: Character; clip?: string }) {
  const all = characters.value ?? [];
  const analysis = character?.analysis.value;
  const isBusy = unfinished.value > 0 || !(analysis || character?.problem.value);
  const nameOf = ({ name, path }: Character) =>
    all.filter((other) => other.name === name).length > 1 ? path : name;
  const measured = analysis?.clips.find(({ name }) => name === clip);
  const warnings = analysis?.feet.length
    ? (measured?.warnings ?? [])
    : measured && ["No feet were found: choose their bones below, or mark by hand."];
  return (
    <section>
      {character && (
        <div class="row rig">
          <Select
            id="mark-character"
            label="Character"
            value={character.path}
            options={[
              ...all.map((each) => [each.path, nameOf(each)] as const),
              [EXAMPLE.path, `${baseName(EXAMPLE.path)} (example)`],
            ]}
            onChange={showCharacter}
          />
          <Select
            label="Up axis"
            value={character.stored.value.up}
            options={AXES}
            onChange={(up) => measureAgain(character, "Change the up axis", { up })}
          />
          {character !== EXAMPLE && (
            <RemoveButton
              paths={ownPaths(character, all)}
              onRemove={(paths) =>
                project.edit(
                  `Remove ${character.name}`,
                  Object.fromEntries(paths.map((path) => [path, null])),
                )
              }
            />
          )}
        </div>
      )}
      <div class="row rig">
        <p id="mark-status" class="hint" role="status">
          {isBusy ? "Measuring…" : "Drop .glb, .gltf, .vrm, .vrma, .fbx or .bvh files, or markup."}
        </p>
        <Button onClick={pickFiles}>Choose a rig</Button>
      </div>
      <ul class="notes warning" aria-label="Warnings">
        {warnings?.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </section>
  );
}

/** Its files, less those that another character uses too. */
function ownPaths({ path, files, markupPath }: Character, all: Character[]): string[] {
  const others = all.filter((other) => other.path !== path);
  const shared = new Set(others.flatMap(({ files }) => [...files.rigs, ...files.supports]));
  // Pictures that lie about in a folder of sounds may have nothing to do with the rig.
  const supports = path.startsWith("characters/") ? files.supports : [];
  return [...files.rigs, ...supports, markupPath].filter((each) => !shared.has(each));
}

import { design } from "../design/design.js";
import { objectsIn } from "../design/names.js";
import type { Curve } from "../design/types.js";
import { Button, Select, Slider } from "../ui/controls.js";
import { parameterValues, setParameter } from "./audition.js";

interface Reading {
  /** The inputs of its curves, and the places of a switch's children. */
  numbers: number[];
  names: string[];
}

/** The game's parameters that some definitions read. The built-in ones come from the top view. */
export function parametersIn(definitions: unknown): Map<string, Reading> {
  const found = new Map<string, Reading>();
  for (const { parameter, names, curve, curves, children } of objectsIn(definitions)) {
    if (typeof parameter !== "string" || parameter.startsWith("$")) continue;
    const reading = found.get(parameter) ?? { numbers: [], names: [] };
    found.set(parameter, reading);
    const keys = ([curve ?? curves ?? []].flat() as (Curve | null)[]).flatMap(
      (one) => one?.keys ?? [],
    );
    if (Array.isArray(names)) reading.names.push(...names);
    else if (keys.length > 0) reading.numbers.push(...keys.map(({ time }) => time));
    else if (Array.isArray(children)) reading.numbers.push(0, children.length - 1);
  }
  return found;
}

/** A control for each parameter that `of` reads. Moving one changes no file. */
export function Parameters({ of }: { of: unknown }) {
  return [...parametersIn(of)].map(([name, { numbers, names }]) => {
    const stored = design.at("parameters").at(name);
    const value = parameterValues.value.get(name) ?? stored.value ?? 0;
    if (names.length > 0) {
      return (
        // biome-ignore lint/a11y/noLabelWithoutControl: Select is a select.
        <label key={name} class="parameter named">
          <span title={name}>{name}</span>
          <Select
            value={typeof value === "string" ? value : (names[value] ?? names[0] ?? "")}
            options={[...new Set(names)].map((option) => [option, option])}
            onChange={(chosen) => setParameter(name, chosen)}
          />
        </label>
      );
    }
    const number = Number(value) || 0;
    const min = Math.min(0, ...numbers);
    const max = Math.max(min + 1, ...numbers);
    return (
      <div key={name} class="parameter">
        <Slider
          {...{ min, max }}
          label={name}
          step={10 ** Math.floor(Math.log10((max - min) / 100))}
          value={number}
          onInput={(moved) => setParameter(name, moved)}
        />
        <Button
          class="small"
          aria-label={`Start the game with this ${name}`}
          title="Start the game with this value"
          disabled={number === (stored.value ?? 0)}
          onClick={() => stored.set(number, { label: `Set the default of ${name}` })}
        >
          Keep
        </Button>
      </div>
    );
  });
}

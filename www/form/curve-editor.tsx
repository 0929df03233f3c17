import { AnimationCurve } from "heelstrike";
import { useState } from "preact/hooks";
import type { Slot } from "../design/slot.js";
import type { Curve, Key } from "../design/types.js";
import { type Axis, including, polyline, shareOf, valueAt } from "../ui/axis.js";
import { Button, NumberField } from "../ui/controls.js";
import { clamp, Handle, type Point } from "../ui/handle.js";

interface CurveEditorProps {
  label: string;
  slot: Slot<Curve>;
  /** The usual range of what the curve gives. */
  values?: Axis;
}

const SAMPLES = 80;
const FIELDS = { time: "Input", value: "Value", inTangent: "Slope in", outTangent: "Slope out" };

export function CurveEditor({ label, slot, values = { min: 0, max: 1 } }: CurveEditorProps) {
  const list = slot.at("keys");
  const keys = list.value ?? [];
  const [wanted, choose] = useState(0);
  const chosen = Math.min(wanted, keys.length - 1);
  // The axes stand still under a drag.
  const [held, hold] = useState<[Axis, Axis]>();
  const [across, up] = held ?? axesFor(keys, values);
  const evaluate = evaluator(keys);

  const move = (at: number, { x, y }: Point, merge: object) => {
    const key = keys[at] as Key;
    const [earliest, latest] = [keys[at - 1]?.time ?? -Infinity, keys[at + 1]?.time ?? Infinity];
    // The coordinate that an arrow key leaves alone is not rounded.
    const time = x === shareOf(across, key.time) ? key.time : valueAt(across, x);
    const value = y === shareOf(up, key.value) ? key.value : valueAt(up, y);
    const moved = { ...key, time: clamp(time, earliest, latest), value };
    list.at(at).set(moved, { label: "Move a point", merge });
  };
  const add = (time: number, value: number) => {
    const at = keys.filter((key) => key.time <= time).length;
    if (list.set(keys.toSpliced(at, 0, { time, value }), { label: "Add a point" })) choose(at);
  };
  const addBeside = () => {
    const from = Math.max(0, Math.min(chosen, keys.length - 2));
    const [start, end] = [keys[from]?.time ?? 0, keys[from + 1]?.time ?? across.max];
    const time = valueAt(across, shareOf(across, (start + end) / 2));
    add(time, valueAt(up, shareOf(up, evaluate(time))));
  };
  const remove = (at: number) =>
    keys.length > 1 && list.at(at).set(undefined, { label: "Remove a point" });

  const times = Array.from({ length: SAMPLES + 1 }, (_, at) => valueAt(across, at / SAMPLES));
  const drawn = [...times, ...keys.map(({ time }) => time)].sort((a, b) => a - b);
  return (
    <fieldset class="curve" aria-label={`${label} curve`}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: "Add point" does the same by keyboard. */}
      <div
        class="plot"
        onDblClick={({ currentTarget, clientX, clientY }) => {
          const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
          add(valueAt(across, (clientX - left) / width), valueAt(up, (bottom - clientY) / height));
        }}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline
            points={polyline(drawn.map((at) => [shareOf(across, at), shareOf(up, evaluate(at))]))}
          />
        </svg>
        <span class="tick top">{up.max}</span>
        <span class="tick bottom">{up.min}</span>
        <span class="tick under">{across.min}</span>
        <span class="tick under right">{across.max}</span>
        {keys.map(({ time, value }, at) => (
          <Handle
            key={at}
            label={`Point ${at + 1}: ${value} at ${time}`}
            class={at === chosen ? "chosen" : undefined}
            x={shareOf(across, time)}
            y={shareOf(up, value)}
            onFocus={() => choose(at)}
            onHold={(isHeld) => hold(isHeld ? [across, up] : undefined)}
            onMove={(to, merge) => move(at, to, merge)}
            onDelete={() => remove(at)}
          />
        ))}
      </div>
      <div class="point">
        {Object.entries(FIELDS).map(([name, title]) => {
          const field = list.at(chosen).as<Record<string, number>>().at(name);
          const isSlope = name.endsWith("Tangent");
          return (
            // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input.
            <label key={name} class="field">
              {title}
              <NumberField
                value={field.value}
                step={0.1}
                onCommit={(number, merge) => field.set(number, { merge })}
                onClear={isSlope ? () => field.set(undefined) : undefined}
              />
            </label>
          );
        })}
      </div>
      <div class="row">
        <Button class="small" onClick={addBeside}>
          Add point
        </Button>
        <Button class="small" disabled={keys.length < 2} onClick={() => remove(chosen)}>
          Remove point
        </Button>
      </div>
    </fieldset>
  );
}

function axesFor(keys: Key[], values: Axis): [Axis, Axis] {
  const times = keys.map(({ time }) => time);
  const end = Math.max(...times);
  // Rounded up, so that the last point has somewhere to go back to.
  const size = 10 ** Math.floor(Math.log10(Math.max(end, 1)));
  const across = including({ min: 0, max: Math.ceil(Math.max(end, 1) / size) * size }, times);
  const heights = keys.map(({ value }) => value);
  return [across, including(values, heights)];
}

/** The engine's own reading of the curve. One that it refuses is reported elsewhere. */
function evaluator(keys: Key[]): (time: number) => number {
  try {
    const curve = AnimationCurve.from(keys);
    return (time) => curve.evaluate(time);
  } catch {
    return () => 0;
  }
}

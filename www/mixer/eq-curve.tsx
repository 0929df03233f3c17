import { EqEffect } from "heelstrike";
import type { Slot } from "../design/slot.js";
import type { Effect } from "../design/types.js";
import { type Axis, FREQUENCIES, polyline, shareOf, valueAt } from "../ui/axis.js";
import { clamp, Handle } from "../ui/handle.js";

const GAINS: Axis = { min: -24, max: 24 };
const POINTS = 160;
const HERTZ = Float32Array.from({ length: POINTS + 1 }, (_, at) => 20 * 1000 ** (at / POINTS));
const MARKS = { 100: "100", 1000: "1k", 10000: "10k" };

let context: OfflineAudioContext | undefined;

/** What a bus's filters do together, with a handle for each. */
export function EqCurve({ effects }: { effects: Slot<Effect[]> }) {
  const filters = (effects.value ?? []).flatMap((effect, at) => {
    const filter = asFilter(effect);
    return filter ? [{ filter, at, response: responseOf(filter) }] : [];
  });
  if (filters.length === 0) return null;
  const total = (point: number) =>
    filters.reduce((sum, { response }) => sum + (response[point] ?? 0), 0);
  return (
    <fieldset class="curve" aria-label="EQ curve">
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path
            d={`M0 50H100${Object.keys(MARKS)
              .map((hertz) => `M${shareOf(FREQUENCIES, +hertz) * 100} 0V100`)
              .join("")}`}
          />
          <polyline
            points={polyline(
              [...HERTZ].map((_, at) => [at / POINTS, clamp(shareOf(GAINS, total(at)), -0.1, 1.1)]),
            )}
          />
        </svg>
        <span class="tick top">+{GAINS.max} dB</span>
        {Object.entries(MARKS).map(([hertz, text]) => (
          <span
            key={hertz}
            class="tick under"
            style={{ left: `${shareOf(FREQUENCIES, +hertz) * 100 - 3}%` }}
          >
            {text}
          </span>
        ))}
        {filters.map(({ filter: { filterType, frequency, gainDb }, at }) => {
          const hasGain = /peaking|shelf/.test(filterType);
          const [x, y] = [shareOf(FREQUENCIES, frequency), shareOf(GAINS, hasGain ? gainDb : 0)];
          return (
            <Handle
              {...{ x, y }}
              key={at}
              class="large chosen"
              text={`${at + 1}`}
              label={`EQ ${at + 1}: ${filterType} at ${frequency} Hz`}
              onMove={(to, merge) => {
                const moved = {
                  ...(effects.at(at).value as Effect),
                  ...(to.x !== x && { frequency: valueAt(FREQUENCIES, to.x) }),
                  ...(to.y !== y && hasGain && { gainDb: valueAt(GAINS, to.y) }),
                };
                effects.at(at).set(moved, { label: "Move a filter", merge });
              }}
            />
          );
        })}
      </div>
    </fieldset>
  );
}

/** With its defaults filled in. One that is refused is reported elsewhere. */
function asFilter(effect: Effect): EqEffect | undefined {
  try {
    return effect.type === EqEffect.type ? EqEffect.fromJSON(effect) : undefined;
  } catch {
    return undefined;
  }
}

/** In decibels, from the same kind of node that the engine uses. */
function responseOf({ filterType, frequency, q, gainDb }: EqEffect): Float32Array {
  context ??= new OfflineAudioContext(1, 1, 48_000);
  const node = new BiquadFilterNode(context, {
    type: filterType,
    frequency: Math.min(frequency, 24_000),
    gain: gainDb,
    // WebAudio takes the Q of these two in decibels.
    Q: filterType === "lowpass" || filterType === "highpass" ? 20 * Math.log10(q) : q,
  });
  const magnitudes = new Float32Array(HERTZ.length);
  node.getFrequencyResponse(HERTZ, magnitudes, new Float32Array(HERTZ.length));
  return magnitudes.map((magnitude) => 20 * Math.log10(magnitude));
}

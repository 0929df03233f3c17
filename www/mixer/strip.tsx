import { useRef } from "preact/hooks";
import { audio, frame, loadedBank } from "../audition/audition.js";
import type { Slot } from "../design/slot.js";
import type { Bus } from "../design/types.js";
import { fieldOf, limitsOf, titleOf } from "../form/schema.js";
import { Button, NumberField, useGesture } from "../ui/controls.js";
import { isSilenced, muted, soloed, toggle } from "./listening.js";

const [FLOOR_DB, TOP_DB] = [-60, 12];
const FALL_DB_A_SECOND = 40;

interface StripProps {
  slot: Slot<Bus>;
  isChosen: boolean;
  onChoose(): void;
}

export function Strip({ slot, isChosen, onChoose }: StripProps) {
  const { id, parentId, gainDb = 0, effects = [], sends = [] } = slot.value as Bus;
  const { key, handlers } = useGesture();
  const setGain = (gain: number, merge?: object) =>
    slot.at("gainDb").set(gain || undefined, { label: `Change the gain of ${id}`, merge });
  const route = [
    ...effects.map(({ type }) => titleOf(type)),
    ...sends.map((send) => `↗ ${send.targetBusId}`),
  ];
  return (
    <fieldset
      class="strip"
      aria-label={`Bus ${id}`}
      data-silenced={isSilenced(id) ? "" : undefined}
    >
      <Button class="name" title={id} aria-pressed={isChosen} onClick={onChoose}>
        <span>{id}</span>
      </Button>
      <p class="hint" title={route.join(", ")}>
        {route.join(", ")}
      </p>
      <div class="fader">
        <input
          {...handlers}
          type="range"
          aria-label={`Fader of ${id}`}
          aria-valuetext={`${gainDb} dB`}
          min={FLOOR_DB}
          max={TOP_DB}
          step={0.5}
          value={gainDb}
          onInput={({ currentTarget }) => setGain(currentTarget.valueAsNumber, key.current)}
          onDblClick={() => setGain(0)}
        />
        <Meter id={id} />
      </div>
      <NumberField
        {...limitsOf(fieldOf("BusDefinition", "gainDb"))}
        label={`Gain of ${id} (dB)`}
        value={gainDb}
        onCommit={setGain}
      />
      <div class="listen">
        <Button
          aria-label={`Mute ${id}`}
          aria-pressed={muted.value.includes(id)}
          onClick={() => toggle(muted, id)}
        >
          M
        </Button>
        <Button
          aria-label={`Solo ${id}`}
          aria-pressed={soloed.value.includes(id)}
          onClick={() => toggle(soloed, id)}
        >
          S
        </Button>
      </div>
      <p class="hint" title={parentId ?? undefined}>
        → {parentId ?? "output"}
      </p>
    </fieldset>
  );
}

function Meter({ id }: { id: string }) {
  const now = frame.value;
  const shown = useRef({ level: FLOOR_DB, at: now });
  const exists = loadedBank.value?.buses?.some((bus) => bus.id === id);
  const fallen = shown.current.level - (FALL_DB_A_SECOND * (now - shown.current.at)) / 1000;
  const level = Math.max(20 * Math.log10(exists ? audio.bus(id).level() : 0), fallen, FLOOR_DB);
  shown.current = { level, at: now };
  const share = Math.min(1, (level - FLOOR_DB) / (TOP_DB - FLOOR_DB));
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: browsers differ on a vertical <meter>. */}
      <div
        class="meter"
        role="meter"
        aria-label={`Level of ${id}`}
        aria-valuemin={FLOOR_DB}
        aria-valuemax={TOP_DB}
        aria-valuenow={Number(level.toFixed(1))}
      >
        <div style={{ clipPath: `inset(${100 - share * 100}% 0 0)` }} />
      </div>
      <div class="scale" aria-hidden="true">
        {[12, 0, -12, -24, -36, -48, -60].map((mark) => (
          <span key={mark}>{mark}</span>
        ))}
      </div>
    </>
  );
}

import type { Signal } from "@preact/signals";
import { Slider, Switch } from "../ui/controls.js";
import type { Preview } from "./preview.js";

/** The slider's last stop means no cap. */
const UNCAPPED = 65;
const AUDIBLE_ERROR_MS = 10;

export function WalkSection({ preview }: { preview: Preview }) {
  const { timeScale, fade, frameCap, lookAhead, footsteps } = preview;
  const error = footsteps.timingError.value;
  const waiting = preview.isPaused.value || !preview.hasSteps.value ? "no steps" : "measuring…";
  return (
    <section>
      <h2>Walk it</h2>
      <Slider
        label="Time scale"
        {...{ min: 0.1, max: 2, step: 0.05, value: timeScale.value, onInput: setter(timeScale) }}
        describe={(scale) => `${scale.toFixed(2)}×`}
      />
      <Slider
        label="Cross-fade"
        {...{ max: 1.5, step: 0.1, value: fade.value, onInput: setter(fade) }}
        describe={(seconds) => `${seconds.toFixed(1)} s`}
      />
      <Slider
        label="Frame cap"
        {...{ min: 10, max: UNCAPPED, step: 5, value: Math.min(frameCap.value, UNCAPPED) }}
        describe={(cap) => (cap === UNCAPPED ? "none" : `${cap} fps`)}
        onInput={(cap) => setter(frameCap)(cap === UNCAPPED ? Infinity : cap)}
      />
      <div class="row">
        <Switch checked={lookAhead.value} onChange={setter(lookAhead)}>
          Look-ahead
        </Switch>
        <span class="grow" />
        <label class="hint" for="mark-error">
          Timing error
        </label>
        <output
          id="mark-error"
          class={(error ?? 0) > AUDIBLE_ERROR_MS ? "audible" : undefined}
          aria-live="off"
          title="The median distance from a foot's landing to its sound leaving the speakers, over the latest steps"
        >
          {error === undefined ? waiting : `${error.toFixed(1)} ms`}
        </output>
      </div>
      <p class="hint">{footsteps.pool.value?.description}</p>
    </section>
  );
}

function setter<Value>(signal: Signal<Value>) {
  return (value: Value) => {
    signal.value = value;
  };
}

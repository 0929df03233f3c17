import { signal } from "@preact/signals";
import { play, playing, stop, useAudition } from "../audition/audition.js";
import { NowPlaying } from "../audition/now-playing.js";
import { Parameters } from "../audition/parameters.js";
import { SoundField } from "../clips/sounds.js";
import { bank, buses, design } from "../design/design.js";
import { DesignView } from "../design/design-view.js";
import type { ViewProps } from "../shell/views.js";
import { Button } from "../ui/controls.js";
import { BusPanel } from "./bus-panel.js";
import { addBus, inTreeOrder } from "./buses.js";
import "./mixer.css";
import { Duckers, Snapshots } from "./snapshots.js";
import { Strip } from "./strip.js";

const chosenId = signal<string>();
/** The events that have been played here, for playing again. */
const tried = signal<string[]>([]);

function choose(id: string | undefined): void {
  if (id !== undefined) chosenId.value = id;
}

export default function MixerView({ active }: ViewProps) {
  useAudition(active);
  return (
    <DesignView active={active}>
      <Mixer />
    </DesignView>
  );
}

function Mixer() {
  const all = buses.value ?? [];
  const ordered = inTreeOrder(all);
  const chosen = all.find(({ id }) => id === chosenId.value) ?? ordered[0];
  return (
    <>
      <div class="column">
        <section class="card strips" aria-label="Buses">
          {ordered.map((bus) => (
            <Strip
              key={bus.id}
              slot={buses.at(all.indexOf(bus))}
              isChosen={bus === chosen}
              onChoose={() => choose(bus.id)}
            />
          ))}
          <Button class="add" onClick={() => choose(addBus())}>
            Add bus
          </Button>
        </section>
        <div class="states">
          <div class="panel">
            <section>
              <Snapshots />
            </section>
          </div>
          <div class="panel">
            <section>
              <Duckers />
            </section>
          </div>
        </div>
        <Audition />
      </div>
      {chosen && (
        <BusPanel key={chosen.id} slot={buses.at(all.indexOf(chosen))} onRename={choose} />
      )}
    </>
  );
}

function Audition() {
  const { events = [], scores = [] } = bank.value ?? {};
  const heard = new Set([...tried.value, ...playing.value.map(({ event }) => event.id)]);
  const read = [...events, ...scores].filter(({ id }) => heard.has(id));
  const hear = (id: string) => {
    tried.value = [...new Set([...tried.value, id])].slice(-6);
    play(id);
  };
  return (
    <section class="card audition" aria-label="Audition">
      <div class="controls">
        <div class="row">
          <SoundField label="Play an event" onChoose={hear} />
          {tried.value
            .filter((id) => read.some((event) => event.id === id))
            .map((id) => (
              <Button key={id} aria-label={`Play ${id}`} onClick={() => play(id)}>
                ▶ {id}
              </Button>
            ))}
          <Button disabled={playing.value.length === 0} onClick={() => stop()}>
            Stop all
          </Button>
          <NowPlaying />
        </div>
        <Parameters of={[design.value?.bindings, read]} />
      </div>
    </section>
  );
}

import type { ComponentChildren } from "preact";
import type { EngineStats } from "../engine/stats.js";
import type { Zone } from "../engine/zone.js";
import type { Buses, BusReading } from "./buses.js";
import type { LogEntry, PlayLog } from "./play-log.js";
import { TopView } from "./top-view.js";
import type { Parameter, Voice } from "./voices.js";

const MOST_VOICES = 60;
const METER_RANGE_DB = 60;

interface Reading {
  stats: EngineStats;
  voices: Voice[];
  buses: BusReading[];
  parameters: Parameter[];
  listener: [number, number, number, number];
  zones: Zone[];
  log: PlayLog;
}

type Act = (change: (buses: Buses) => void) => void;

/**
 * Nothing in it is in the order of tabs, because the Tab key is the game's too.
 * @internal
 */
export function Panel({
  reading,
  onToggle,
  act,
}: {
  reading: Reading | false;
  onToggle(): void;
  act: Act;
}) {
  const toggle = (
    <button type="button" tabIndex={-1} onClick={onToggle}>
      {reading ? "Close" : "Sound"}
    </button>
  );
  if (!reading) return toggle;
  const { stats, voices, buses, parameters, log } = reading;
  const counts = {
    real: stats.realVoices,
    virtual: stats.virtualVoices,
    waiting: stats.waitingVoices,
    paused: stats.pausedVoices,
  };
  const dropped = Object.values(stats.dropped).reduce((sum, count) => sum + count);
  const silenced = buses.filter((bus) => bus.isSilenced).map(({ id }) => `"${id}"`);
  return (
    <aside tabIndex={-1} aria-label="Sound inspector">
      <header>
        <h1>heelstrike</h1>
        <span>{(stats.decodedBytes / 1e6).toFixed(1)} MB decoded</span>
        {toggle}
      </header>
      <Section title="Buses">
        {buses.map((bus) => (
          <BusRow key={bus.id} bus={bus} act={act} />
        ))}
      </Section>
      <Section title="From above">
        <TopView {...reading} />
      </Section>
      <Section
        title="Voices"
        note={Object.entries(counts)
          .map(([name, count]) => `${count} ${name}`)
          .join(", ")}
      >
        <div class="list" tabIndex={-1}>
          {shown(voices).map((voice) => (
            <VoiceRow key={voice.instance.id} voice={voice} silenced={silenced} />
          ))}
          {voices.length > MOST_VOICES && <p class="why">and {voices.length - MOST_VOICES} more</p>}
        </div>
      </Section>
      <Section title="Parameters">
        {parameters.map(({ name, value, isRead }) => (
          <div class="row" key={name}>
            <b>{name}</b>
            {!isRead && <span class="why">nothing has read it</span>}
            <span>{typeof value === "number" ? Number(value.toPrecision(4)) : value}</span>
          </div>
        ))}
      </Section>
      <Section title="Recent drops" note={`${dropped} in all`}>
        {log.drops.map(logRow)}
      </Section>
      <Section title="Recent plays">{log.plays.map(logRow)}</Section>
    </aside>
  );
}

/** A crowd of real voices must not hide every silent one. */
function shown(voices: Voice[]): Voice[] {
  const others = voices.filter(({ state }) => state !== "playing");
  const playing = voices.slice(0, voices.length - others.length);
  const first = playing.slice(0, MOST_VOICES - Math.min(others.length, MOST_VOICES / 3));
  return [...first, ...others].slice(0, MOST_VOICES);
}

function Section({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ComponentChildren;
}) {
  return (
    <details open aria-label={title}>
      <summary tabIndex={-1}>
        {title} <small>{note}</small>
      </summary>
      {children}
    </details>
  );
}

function BusRow({ bus, act }: { bus: BusReading; act: Act }) {
  const { id, clipped } = bus;
  const share = (level: number) =>
    `${100 * Math.min(Math.max(1 + (20 * Math.log10(level)) / METER_RANGE_DB, 0), 1)}%`;
  const toggle = (name: string, isOn: boolean, setOf: (buses: Buses) => Set<string>) => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${name} ${id}`}
      aria-pressed={isOn}
      onClick={() => act((buses) => setOf(buses)[isOn ? "delete" : "add"](id))}
    >
      {name[0]}
    </button>
  );
  return (
    <div class={bus.isSilenced ? "row silenced" : "row"}>
      <b title={id} style={{ paddingLeft: `${bus.depth * 10}px` }}>
        {id}
      </b>
      <div class="meter">
        <i class="peak" style={{ width: share(bus.peak) }} />
        <i style={{ width: share(bus.rms) }} />
      </div>
      {clipped > 0 ? (
        <button
          type="button"
          tabIndex={-1}
          class="figure clipped"
          title="It has gone over full scale. Click to clear"
          onClick={() => act((buses) => buses.clipped.delete(id))}
        >
          clip +{(20 * Math.log10(clipped)).toFixed(1)}
        </button>
      ) : (
        <span class="figure">{decibels(bus.peak)}</span>
      )}
      {toggle("Mute", bus.isMuted, (buses) => buses.muted)}
      {toggle("Solo", bus.isSolo, (buses) => buses.solo)}
    </div>
  );
}

function VoiceRow({
  voice: { instance, state, level, distance },
  silenced,
}: {
  voice: Voice;
  silenced: string[];
}) {
  const { id, busId } = instance.event;
  const causes = instance.explain().causes.map(({ code, message }) => {
    const bus = code === "snapshot" && silenced.find((name) => message.includes(name));
    return bus ? `A mute or a solo here has silenced the bus ${bus}` : message;
  });
  return (
    <div class="row">
      <b title={`${id}, on the bus ${busId}`}>{id}</b>
      <span class={state}>{state}</span>
      <span class="figure">{decibels(level)}</span>
      <span class="figure">{distance === undefined ? "2D" : `at ${distance.toFixed(1)}`}</span>
      {causes.length > 0 && <p class="why">{causes.join(". ")}</p>}
    </div>
  );
}

function logRow({ id, why, count, time }: LogEntry) {
  return (
    <div class="row" key={id + why}>
      <b title={id}>{id}</b>
      <span>×{count}</span>
      <span class="figure">{Math.floor((performance.now() - time) / 1000)} s ago</span>
      {why && <p class="why">{why}</p>}
    </div>
  );
}

function decibels(level: number): string {
  return level > 1e-5 ? `${(20 * Math.log10(level)).toFixed(1)} dB` : "−∞";
}

import type { AudioEngine, EngineStats } from "heelstrike";
import { el, find, setText } from "../shared/dom.js";
import { BUS_IDS } from "./sound-design.js";

const FLOOR_DB = -70;
const FALL_DB_A_SECOND = 40;
const REFRESH_MS = 50;

const COUNTS: Record<string, (stats: EngineStats) => number> = {
  Real: (stats) => stats.realVoices,
  Virtual: (stats) => stats.virtualVoices,
  "Too far": (stats) => stats.dropped.outOfRange,
  "No voice": (stats) => stats.dropped.maxVoices,
};

/** Builds the bus meters and the voice counts. Call what it returns on every frame. */
export function meters(audio: AudioEngine): (now: number) => void {
  const buses = BUS_IDS.map((id) => {
    const meter = el("meter", { id: `play-bus-${id}`, min: FLOOR_DB, max: 0, value: FLOOR_DB });
    const figure = el("span", { ariaHidden: "true" });
    find("play-meters").append(el("label", { htmlFor: meter.id }, id), meter, figure);
    return { bus: audio.bus(id), meter, figure };
  });
  const counts = Object.entries(COUNTS).map(([name, read]) => {
    const figure = el("dd");
    find("play-voices").append(el("div", {}, el("dt", {}, name), figure));
    return { read, figure };
  });

  let shownAt = 0;
  return (now) => {
    if (now - shownAt < REFRESH_MS) return;
    const fall = (FALL_DB_A_SECOND * (now - shownAt)) / 1000;
    shownAt = now;
    for (const { bus, meter, figure } of buses) {
      meter.value = Math.max(20 * Math.log10(bus.level()), meter.value - fall);
      setText(figure, meter.value > FLOOR_DB ? `${meter.value.toFixed(0)} dB` : "silent");
    }
    const stats = audio.stats();
    for (const { read, figure } of counts) setText(figure, read(stats).toLocaleString("en"));
  };
}

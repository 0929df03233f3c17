// One engine for Events, Mixer and Music, so that what is started in one can be mixed in another.
import { computed, effect, signal } from "@preact/signals";
import type { EventInstance, Music, SoundBank } from "heelstrike";
import { useEffect } from "preact/hooks";
import { bank, problem, unreadable } from "../design/design.js";
import { project } from "../project/project.js";
import { newEngine } from "../shared/sound.js";
import { reportError } from "../shell/notices.js";
import { keepOnly } from "./files.js";
import { playableBank, usesOf } from "./playable-bank.js";

const FRAME_MS = 30;
/** How many events stay loaded after they were heard. */
const RECENT = 8;

export const audio = newEngine();
export const loadedBank = signal<SoundBank>();
export const playing = signal<(EventInstance | Music)[]>([]);
export const parameterValues = signal(new Map<string, number | string>());
export const sourcePosition = signal({ x: 0, z: -1 });
/** The time of the latest frame. What shows the engine's state reads it, to be drawn again. */
export const frame = signal(0);

const source = audio.createEmitter({ position: { ...sourcePosition.value, y: 0 } });
const wanted = signal<string[]>([]);
const activeViews = signal(0);
const isActive = computed(() => activeViews.value > 0);
let loading = Promise.resolve();
let isQueued = false;

/** Sound is held while another part of the studio is on show. */
export function useAudition(active: boolean): void {
  useEffect(() => {
    if (!active) return;
    activeViews.value++;
    // Later, so that there is no gap between two views.
    return () => void setTimeout(() => activeViews.value--, 200);
  }, [active]);
}

/** Loads these events or scores, as the design now has them. */
export async function prepare(ids: string[]): Promise<void> {
  const obstacle = unreadable.value ?? problem.value;
  if (obstacle) throw new Error(`Nothing can be played until this is put right. ${obstacle}`);
  const recent = wanted.value.filter((id) => !ids.includes(id)).slice(-RECENT);
  wanted.value = [...new Set([...playing.value.map(({ event }) => event.id), ...recent, ...ids])];
  await reload();
}

export async function play(id: string): Promise<void> {
  try {
    await prepare([id]);
    if (isLoaded(id)) follow(source.play(id));
  } catch (error) {
    reportError(error);
  }
}

/** If it is not, the reason has been reported. */
export function isLoaded(id: string): boolean {
  const { events = [], scores = [] } = loadedBank.value ?? {};
  return [...events, ...scores].some((one) => one.id === id);
}

export function follow<Instance extends EventInstance | Music>(instance: Instance): Instance {
  playing.value = [...playing.value, instance];
  instance.ended.then(() => {
    playing.value = playing.value.filter((other) => other !== instance);
  });
  return instance;
}

/** With no id, it stops everything. */
export function stop(id?: string): void {
  for (const instance of playing.value)
    if (id === undefined || instance.event.id === id) instance.stop();
}

export function setParameter(name: string, value: number | string): void {
  parameterValues.value = new Map(parameterValues.value).set(name, value);
  audio.setParameter(name, value);
}

export function moveSource(x: number, z: number): void {
  sourcePosition.value = { x, z };
  source.setPosition(x, 0, z);
}

/** Loads one after another, and only once for all the edits that came meanwhile. */
function reload(): Promise<void> {
  if (isQueued) return loading;
  isQueued = true;
  loading = loading.then(load).catch(reportError);
  return loading;
}

async function load(): Promise<void> {
  isQueued = false;
  if (unreadable.value ?? problem.value) return;
  const { json, errors } = await playableBank(wanted.value);
  const previous = loadedBank.value;
  const next = await audio.loadBank(json);
  loadedBank.value = next;
  for (const error of errors) reportError(error);
  // An unreadable file is reported once, and not again at every edit.
  if (errors.length > 0 && !isQueued) wanted.value = wanted.value.filter(isLoaded);
  for (const { event } of playing.value) if (!isLoaded(event.id)) stop(event.id);
  await audio.preload(next);
  if (previous) audio.unload(previous);
  // A sound that is playing may still ask for the files that it began with.
  if (playing.value.length === 0) keepOnly(usesOf([...wanted.value, ...scoreIds()]));
}

/** Their waveforms are on show. */
function scoreIds(): string[] {
  return bank.value?.scores?.map(({ id }) => id) ?? [];
}

effect(() => {
  if (!isActive.value) return;
  // Any file may matter: bank.json, a sound, its cuts or a reverb's response.
  for (const path of project.paths.value) project.revision(path);
  reload();
});

effect(() => {
  if (!isActive.value) return void audio.pause();
  audio.resume();
  const timer = setInterval(() => {
    audio.update();
    frame.value = performance.now();
  }, FRAME_MS);
  return () => clearInterval(timer);
});

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Music, PlayScoreOptions } from "heelstrike";
import { audio, follow, isLoaded, loadedBank, playing, prepare } from "../audition/audition.js";
import { reportError } from "../shell/notices.js";

const latest = signal<Music>();
const RESTART_FADE = 0.05;

/** The score that is being tried. */
export const music = computed(() =>
  latest.value && playing.value.includes(latest.value) ? latest.value : undefined,
);

export async function playScore(id: string, options: PlayScoreOptions = {}): Promise<void> {
  await prepare([id]);
  if (!isLoaded(id)) return;
  latest.peek()?.stop({ fade: RESTART_FADE });
  latest.value = follow(audio.playScore(id, options));
}

/** Changes to a section by the score's rules, or starts there. */
export async function goTo(id: string, section: string): Promise<void> {
  const current = music.peek();
  if (current?.score.id === id) current.goTo(section);
  else await playScore(id, { section });
}

/** Starts at `from`, in time to hear a bar of it before the change that a rule makes. */
export async function tryChange(
  id: string,
  from: string,
  to: string,
  beats: number,
): Promise<void> {
  const restore = { section: from, beats, visit: 0, seed: 0, pending: { section: to } };
  await playScore(id, { restore });
}

export async function stinger(event: string): Promise<void> {
  await prepare([event]);
  if (isLoaded(event)) music.peek()?.stinger(event);
}

// A score that is playing keeps its definition, so an edited one is started again in its place.
effect(() => {
  const scores = loadedBank.value?.scores;
  untracked(() => {
    const current = music.value;
    if (!current) return;
    const edited = scores?.find(({ id }) => id === current.score.id);
    if (!edited) return current.stop({ fade: RESTART_FADE });
    if (JSON.stringify(edited) === JSON.stringify(current.score)) return;
    const { pending, ...place } = current.save();
    const exists = (name?: string | null) => !name || Object.hasOwn(edited.sections, name);
    const restore =
      exists(pending?.section) && exists(pending?.via) ? { ...place, pending } : place;
    current.stop({ fade: RESTART_FADE });
    try {
      const options = exists(place.section) ? { restore } : {};
      latest.value = follow(audio.playScore(edited, { ...options, fadeIn: RESTART_FADE }));
    } catch (error) {
      reportError(error);
    }
  });
});

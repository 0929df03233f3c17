import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { poolOf } from "../slice/pool.js";
import { shownTake } from "../slice/takes.js";
import type { Character } from "./character.js";
import type { Preview } from "./preview.js";

/** Keeps the preview showing the character. It gives the ref of the element to draw in. */
export function usePreview(
  preview: Preview,
  character: Character | undefined,
  clip: string,
  active: boolean,
) {
  const scene = useRef<HTMLDivElement>(null);
  const [rig, markup] = [character?.rig.value, character?.markup.value];
  const [analysis, up = "y"] = [character?.analysis.value, character?.stored.value.up];
  const take = active ? shownTake.value : undefined;
  const isRunning = active && !!rig && !!markup;

  useLayoutEffect(() => preview.drawIn(scene.current as HTMLElement), []);
  useLayoutEffect(() => {
    preview.isPaused.value = false;
  }, [rig]);
  useLayoutEffect(() => rig && analysis && preview.setRig(rig, analysis.feet, up), [rig, analysis]);
  useLayoutEffect(() => {
    if (rig && markup) preview.setMarkup(markup, character?.feet.value ?? []);
  }, [rig, markup]);
  useLayoutEffect(() => preview.play(clip), [rig, analysis, clip]);
  useLayoutEffect(() => {
    preview.setRunning(isRunning);
    return () => preview.setRunning(false);
  }, [isRunning]);
  useEffect(() => {
    if (active) preview.footsteps.load(take, take && poolOf(take));
  }, [active, take?.clips.value]);
  const ids = active ? Object.values(markup?.events ?? {}) : [];
  useEffect(() => preview.sounds.follow(ids), [JSON.stringify(ids)]);
  return scene;
}

// Runs in the browser: the README's integration, with three.js's own cross-fades and no picture.
import { AudioEngine, type Markup } from "heelstrike";
import { attachEmitter, trackContacts } from "heelstrike/three";
import { type AnimationAction, AnimationMixer, Timer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function start(
  rigUrl: string,
  poolUrl: string,
  markup: Markup,
  speeds: Record<string, number>,
) {
  const { scene, animations } = await new GLTFLoader().loadAsync(rigUrl);
  const mixer = new AnimationMixer(scene);
  const actions = animations
    .filter(({ name }) => name in markup.clips)
    .map((clip) => mixer.clipAction(clip).setEffectiveTimeScale(speeds[clip.name] ?? 1));

  const audio = new AudioEngine();
  const steps = await audio.loadPool(poolUrl, { is3D: true });
  const feet = attachEmitter(audio, scene);
  const contacts = trackContacts(actions, markup, {
    lookAhead: () => audio.lookAhead,
    onContact: ({ time, signal }) => feet.play(steps, { at: time, signal }),
  });

  const timer = new Timer();
  requestAnimationFrame(function frame(now) {
    const delta = timer.update(now).getDelta();
    mixer.update(delta);
    contacts.update(delta, now);
    audio.update();
    requestAnimationFrame(frame);
  });

  let playing: AnimationAction | undefined;
  return {
    setGait(name: string): void {
      const next = actions.find((action) => action.getClip().name === name);
      if (!next || next === playing) return;
      next.reset().play();
      if (playing) next.crossFadeFrom(playing, 0.3);
      playing = next;
    },
  };
}

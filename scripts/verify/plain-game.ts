// Runs in the browser: the README's integration, with three.js's own cross-fades and no picture.
import { AudioEngine, EventDescription, type Markup, SwitchContainerAudioClip } from "heelstrike";
import { attachFootsteps } from "heelstrike/three";
import { type AnimationAction, AnimationMixer, Mesh, PlaneGeometry, Timer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function start(
  rigUrl: string,
  surfaces: string[],
  markup: Markup,
  speeds: Record<string, number>,
) {
  const { scene, animations } = await new GLTFLoader().loadAsync(rigUrl);
  const mixer = new AnimationMixer(scene);
  const actions = animations
    .filter(({ name }) => name in markup.clips)
    .map((clip) => mixer.clipAction(clip).setEffectiveTimeScale(speeds[clip.name] ?? 1));

  const audio = new AudioEngine();
  const pools = surfaces.map(async (name) => {
    const { rootClip } = await audio.loadPool(`/steps/${name}/manifest.json`);
    return [name, rootClip] as const;
  });
  const clip = SwitchContainerAudioClip.from(Object.fromEntries(await Promise.all(pools)), {
    parameter: "surface",
  });
  const event = EventDescription.from("steps", clip, { is3D: true, distanceMin: 10 });
  const ground = new Mesh(new PlaneGeometry(20, 20).rotateX(-Math.PI / 2));
  globalThis.surfaceUnderfoot = () => ground.userData.surface;
  const feet = attachFootsteps(audio, scene, { actions, markup, event, ground });

  const timer = new Timer();
  requestAnimationFrame(function frame(now) {
    const delta = timer.update(now).getDelta();
    mixer.update(delta);
    ground.userData.surface = surfaces[Math.floor(now / 2500) % surfaces.length];
    feet.update(delta, now);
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

// Runs in the page: what tracking a crowd costs beside animating it.
import type { Markup } from "heelstrike";
import { trackContacts } from "heelstrike/three";
import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export interface CrowdCost {
  /** Milliseconds in each frame. */
  mixers: number[];
  trackers: number[];
  contacts: number;
}

const WARM_UP = 120;
const FRAMES = 400;
const DELTA = 1 / 60;

/** Every character tracks all of its clips, and plays those in `playing` with equal weights. */
export async function crowdCost(
  url: string,
  markup: Markup,
  playing: string[],
  size: number,
): Promise<CrowdCost> {
  const { scene, animations } = await new GLTFLoader().loadAsync(url);
  const cost: CrowdCost = { mixers: [], trackers: [], contacts: 0 };
  const clips = animations.filter(({ name }) => name in markup.clips);
  const mixers = Array.from({ length: size }, () => new AnimationMixer(clone(scene)));
  const trackers = mixers.map((mixer, index) => {
    const actions = clips.map((clip) => mixer.clipAction(clip));
    for (const action of actions.filter((action) => playing.includes(action.getClip().name))) {
      action.setEffectiveWeight(1 / playing.length).play();
      action.time = (action.getClip().duration * index) / size;
    }
    return trackContacts(actions, markup, {
      lookAhead: () => 0.1,
      onContact: () => cost.contacts++,
    });
  });

  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    const began = performance.now();
    for (const mixer of mixers) mixer.update(DELTA);
    const animated = performance.now();
    for (const tracker of trackers) tracker.update(DELTA, frame * DELTA * 1000);
    const tracked = performance.now();
    if (frame < WARM_UP) continue;
    cost.mixers.push(animated - began);
    cost.trackers.push(tracked - animated);
  }
  for (const tracker of trackers) tracker.dispose();
  return cost;
}

// Runs in the page: what a crowd's footsteps cost beside animating it.
import { AudioEngine, EventDescription, type Markup, SampleAudioClip } from "heelstrike";
import { attachFootsteps } from "heelstrike/three";
import { AnimationMixer, Mesh, PlaneGeometry, Scene, Timer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export interface FootstepsCost {
  /** Milliseconds in each frame. */
  mixers: number[];
  sound: number[];
  /** Real `start()` calls. */
  steps: number;
}

const WARM_UP = 120;
const FRAMES = 300;

/** They walk within 60 m of the listener, and are heard within `distanceMax`. */
export async function footstepsCost(
  url: string,
  markup: Markup,
  size: number,
  distanceMax: number,
): Promise<FootstepsCost> {
  const { scene: rig, animations } = await new GLTFLoader().loadAsync(url);
  const cost: FootstepsCost = { mixers: [], sound: [], steps: 0 };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    cost.steps++;
    start.apply(this, args);
  };
  const audio = new AudioEngine();
  const clip = SampleAudioClip.from("/step.wav");
  const event = EventDescription.from("step", clip, { is3D: true, distanceMax });
  await audio.preload(event);
  const ground = new Mesh(new PlaneGeometry(200, 200, 8, 8).rotateX(-Math.PI / 2));
  ground.userData.surface = "stone";
  const scene = new Scene();

  const walkers = Array.from({ length: size }, (_, index) => {
    const body = clone(rig);
    body.position.setFromCylindricalCoords(60 * Math.sqrt(index / size), index * 2.399_963, 0);
    scene.add(body.rotateY(index));
    const mixer = new AnimationMixer(body);
    const actions = animations.map((each) => mixer.clipAction(each));
    const walk = actions.find((action) => action.getClip().name === "Walk")?.play();
    if (walk) walk.time = (walk.getClip().duration * index) / size;
    const feet = attachFootsteps(audio, body, { actions, markup, event, ground });
    return { body, mixer, feet };
  });

  const timer = new Timer();
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    const now = await new Promise<number>(requestAnimationFrame);
    const delta = Math.min(Math.max(timer.update(now).getDelta(), 0), 0.25);
    for (const { body } of walkers) body.translateZ(1.3 * delta);
    const began = performance.now();
    for (const { mixer } of walkers) mixer.update(delta);
    const animated = performance.now();
    for (const { feet } of walkers) feet.update(delta, now);
    audio.update();
    // The engine makes its nodes in a promise job.
    for (let turn = 0; turn < 16; turn++) await undefined;
    if (frame < WARM_UP) continue;
    cost.mixers.push(animated - began);
    cost.sound.push(performance.now() - animated);
  }
  audio.dispose();
  return cost;
}

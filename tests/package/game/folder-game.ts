// The whole integration of a game whose sound is a folder.
import { AudioEngine } from "heelstrike";
import { attachFootsteps, attachListener } from "heelstrike/three";
import bank from "../sound?bank";
import markup from "./hero.glb?contacts";
import { camera, hero, idle, mixer, renderer, run, scene, timer, walk } from "./scene.js";

const audio = new AudioEngine();
await audio.preload(await audio.loadBank(bank));
attachListener(audio, camera, { distanceFrom: hero });
const steps = [];
const feet = attachFootsteps(audio, hero, {
  actions: [idle, walk, run],
  markup,
  event: "steps",
  ground: scene,
  onStep: (step) => steps.push(step),
});
const music = audio.playScore("forest");

renderer.setAnimationLoop((now) => {
  const delta = timer.update(now).getDelta();
  mixer.update(delta);
  feet.update(delta, now);
  audio.update();
});
window.game = { audio, music, steps };

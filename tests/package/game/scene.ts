// What a game already has before it adds sound.
import { AnimationMixer, PerspectiveCamera, Scene, Timer, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const gltf = await new GLTFLoader().loadAsync("hero.glb");

export const hero = gltf.scene;
export const clips = gltf.animations;
export const mixer = new AnimationMixer(hero);
export const [idle, walk, run] = ["Idle", "Walk", "Sprint"].map((name) =>
  mixer.clipAction(clips.find((clip) => clip.name === name)),
);
export const scene = new Scene().add(hero);
export const camera = new PerspectiveCamera();
export const timer = new Timer();
export const renderer = new WebGLRenderer();

renderer.setSize(32, 32);
camera.position.set(0, 1, 4);
walk.play();

import type { AudioEngine, Markup } from "heelstrike";
import { attachFootsteps, type Footsteps } from "heelstrike/three";
import { Object3D, Vector3 } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { GAITS, type GaitName } from "../../scripts/examples/character/gaits.js";
import { Gaits } from "../shared/gaits.js";
import { Ripples } from "../shared/ripples.js";
import { blobShadow, type Stage } from "../shared/stage.js";
import { PATH_RADIUS, SECTOR, surfaceAt } from "./world.js";

export const GAIT_NAMES = Object.keys(GAITS) as GaitName[];

/** The player's character, who circles the park with the camera alongside. */
export class Hiker {
  readonly gaits: Gaits;
  readonly ears = new Object3D().translateY(1.5);
  readonly #body: Object3D;
  readonly #stage: Stage;
  readonly #feet: Footsteps;
  readonly #ripples = new Ripples();
  readonly #gaze = new Vector3();
  #angle = SECTOR / 3;

  static async load(audio: AudioEngine, stage: Stage, ground: Object3D): Promise<Hiker> {
    const [gltf, markup] = await Promise.all([
      new GLTFLoader().loadAsync("hiker.glb"),
      fetch("hiker.contacts.json").then((response) => response.json()),
    ]);
    return new Hiker(audio, stage, ground, gltf, markup);
  }

  constructor(
    audio: AudioEngine,
    stage: Stage,
    ground: Object3D,
    { scene, animations }: GLTF,
    markup: Markup,
  ) {
    this.#body = scene.add(blobShadow(1.3), this.ears);
    this.#stage = stage;
    stage.scene.add(scene, this.#ripples);
    this.gaits = new Gaits(scene, animations, markup);
    this.gaits.play("Walk");

    this.#feet = attachFootsteps(audio, scene, {
      actions: this.gaits.actions,
      markup,
      event: "steps",
      ground,
      onStep: (step) => this.#ripples.announce(step.position, step),
    });
  }

  get surface(): number {
    return surfaceAt(this.#angle);
  }

  goTo(surface: number): void {
    this.#angle = (surface + 0.1) * SECTOR;
  }

  update(delta: number, now: number): void {
    this.gaits.update(delta);
    for (const action of this.gaits.actions) {
      const { speed } = GAITS[action.getClip().name as GaitName];
      this.#angle += (action.weight * action.timeScale * speed * delta) / PATH_RADIUS;
    }
    this.#body.position.setFromCylindricalCoords(PATH_RADIUS, this.#angle, 0);
    this.#body.rotation.y = this.#angle + Math.PI / 2;
    this.#feet.update(delta, now);
    this.#ripples.update(now);

    const { camera } = this.#stage;
    camera.position.setFromCylindricalCoords(PATH_RADIUS - 4, this.#angle + 1, 2.3);
    camera.lookAt(this.#gaze.copy(this.#body.position).setY(1.1));
  }
}

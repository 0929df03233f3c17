import type { AudioEngine, Emitter } from "heelstrike";
import { attachEmitter } from "heelstrike/three";
import {
  BoxGeometry,
  CylinderGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  type Scene,
  Vector3,
} from "three";
import { find, setText } from "../shared/dom.js";
import type { Places } from "./places.js";
import { ROAD_RADIUS } from "./world.js";

const METRES_A_SECOND = 14;
const MOTOR_HEIGHT = 0.7;

/** It drives round the park against the hiker, with a line that shows the path of its sound. */
export class Van {
  readonly emitter: Emitter;
  readonly #body = van();
  readonly #line = new Mesh(
    new BoxGeometry(0.015, 0.015, 1).translate(0, 0, 0.5),
    new MeshBasicMaterial(),
  );
  readonly #ears = new Vector3();
  #angle = 0;

  constructor(audio: AudioEngine, scene: Scene) {
    scene.add(this.#body, this.#line);
    this.emitter = attachEmitter(audio, this.#body, { event: "van" });
  }

  update(delta: number, listener: Object3D, places: Places): void {
    const [{ position, rotation }, ears] = [this.#body, listener.getWorldPosition(this.#ears)];
    this.#angle -= (METRES_A_SECOND * delta) / ROAD_RADIUS;
    position.setFromCylindricalCoords(ROAD_RADIUS, this.#angle, MOTOR_HEIGHT);
    rotation.y = this.#angle - Math.PI / 2;

    const [isHidden, distance] = [places.isBetween(ears, position), ears.distanceTo(position)];
    const isComing = distance < this.#line.scale.z;
    this.#line.position.copy(ears);
    this.#line.lookAt(position);
    this.#line.scale.z = distance;
    this.#line.material.color.set(isHidden ? "#ff5a4d" : "#3fe0c5");
    setText(find("play-van-cover"), isHidden ? "muffled" : "clear");
    setText(find("play-van-pitch"), isComing ? "raised" : "lowered");
  }
}

/** It faces +z, with its origin at the motor. */
function van(): Object3D {
  const part = (shape: BoxGeometry | CylinderGeometry, color: string) =>
    new Mesh(shape, new MeshLambertMaterial({ color, flatShading: true }));
  const axle = (z: number) =>
    new CylinderGeometry(0.34, 0.34, 1.6, 10).rotateZ(Math.PI / 2).translate(0, -0.34, z);
  return new Object3D().add(
    part(new BoxGeometry(1.5, 0.7, 3.4).translate(0, -0.05, 0), "#f0b429"),
    part(new BoxGeometry(1.5, 0.9, 2).translate(0, 0.75, -0.7), "#f0b429"),
    part(new BoxGeometry(1.4, 0.7, 0.8).translate(0, 0.65, 0.7), "#31465c"),
    ...[-1.05, 1.05].map((z) => part(axle(z), "#22252b")),
  );
}

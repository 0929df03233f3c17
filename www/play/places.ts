import type { AudioEngine } from "heelstrike";
import { occludeWith } from "heelstrike/three";
import {
  BoxGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  Raycaster,
  type Scene,
  SphereGeometry,
  Vector3,
} from "three";
import { PATH_RADIUS, SECTOR, SURFACES } from "./world.js";

const WALL_RADIUS = PATH_RADIUS + 3.2;
const WALL_BLOCKS = 7;
const CAVE_RADIUS = 4.2;

/** A wall and a cave. Both muffle what is behind them, and the cave is also a zone. */
export class Places {
  readonly #solids = new Group();
  readonly #caster = new Raycaster();

  constructor(audio: AudioEngine, scene: Scene) {
    const rock = cave(middleOf("Gravel"));
    scene.add(this.#solids.add(...wall(middleOf("Stone")), rock));
    occludeWith(audio, this.#solids);
    const center = new Vector3().setFromCylindricalCoords(PATH_RADIUS, middleOf("Gravel"), 1);
    audio.addZone({ parameter: "cave", sphere: { center, radius: 2.2 }, fade: 1.5 });
  }

  /** For the picture only: the engine casts its own rays. */
  isBetween(from: Vector3, to: Vector3): boolean {
    this.#caster.set(from, to.clone().sub(from).normalize());
    this.#caster.far = from.distanceTo(to);
    return this.#caster.intersectObject(this.#solids).length > 0;
  }
}

function middleOf(surface: string): number {
  return (SURFACES.indexOf(surface) + 0.5) * SECTOR;
}

function wall(middle: number): Mesh[] {
  const shape = new BoxGeometry(2, 1.5, 0.4).translate(0, 0.75, 0);
  return Array.from({ length: WALL_BLOCKS }, (_, index) => {
    const color = index % 2 ? "#a5654f" : "#9a5c48";
    const block = new Mesh(shape, new MeshLambertMaterial({ color }));
    const angle = middle + ((index - (WALL_BLOCKS - 1) / 2) * 1.95) / WALL_RADIUS;
    block.position.setFromCylindricalCoords(WALL_RADIUS, angle, 0);
    block.rotation.y = angle;
    return block;
  });
}

/** Half a dome, open toward the middle of the park, so that the camera can see in. */
function cave(middle: number): Mesh {
  const dome = new SphereGeometry(CAVE_RADIUS, 7, 4, 0, Math.PI, 0, Math.PI / 2);
  const rock = new MeshLambertMaterial({ color: "#7c7880", flatShading: true, side: DoubleSide });
  const mesh = new Mesh(dome.scale(1, 0.85, 0.85), rock);
  mesh.position.setFromCylindricalCoords(PATH_RADIUS - 0.7, middle, 0);
  mesh.rotation.y = middle;
  return mesh;
}

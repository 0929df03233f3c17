import {
  BufferGeometry,
  CircleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Fog,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  RepeatWrapping,
  RingGeometry,
  Vector3,
} from "three";
import { painted, type Stage } from "../shared/stage.js";
import { GROUNDS } from "./grounds.js";

export const SURFACES = Object.keys(GROUNDS);
/** The park is a disc, with one sector of this angle for each surface. */
export const SECTOR = (2 * Math.PI) / SURFACES.length;
export const PATH_RADIUS = 6;
export const ROAD_RADIUS = 12;
export const PARK_RADIUS = 34;

const CLEAR_SKY = new Color("#bcd8e6");
const WET_SKY = new Color("#56626f");
const TILE_METRES = 2.5;
const RAINDROPS = 700;
const RAIN_HEIGHT = 6;

export function surfaceAt(angle: number): number {
  return MathUtils.euclideanModulo(Math.floor(angle / SECTOR), SURFACES.length);
}

/** What the scene looks like. It makes no sound of its own. */
export class World {
  readonly braziers = Array.from({ length: 12 }, (_, index) => brazier((index * Math.PI) / 6));
  readonly ground = new Group().add(...Object.entries(GROUNDS).map(ground));
  readonly #stage: Stage;
  readonly #fog = new Fog(CLEAR_SKY, 10, 48);
  readonly #rain = rain();

  constructor(stage: Stage) {
    this.#stage = stage;
    Object.assign(stage.scene, { fog: this.#fog, background: this.#fog.color });
    stage.scene.add(this.ground, road(), trees(), this.#rain, ...this.braziers);
  }

  setRain(amount: number): void {
    this.#fog.color.lerpColors(CLEAR_SKY, WET_SKY, amount);
    this.#stage.sun.intensity = MathUtils.lerp(2.2, 0.2, amount);
    this.#rain.geometry.setDrawRange(0, 4 * Math.round(amount * RAINDROPS));
  }

  update(now: number): void {
    this.#rain.position.y = -((now * 0.009) % RAIN_HEIGHT);
    this.braziers.forEach(({ children: [flame] }, index) => {
      flame?.scale.setY(1 + 0.2 * Math.sin(now / 70 + index) * Math.sin(now / 190));
    });
  }
}

function ground(
  [surface, paint]: [string, (pen: CanvasRenderingContext2D) => void],
  index: number,
): Mesh {
  const radius = PARK_RADIUS + 20;
  const map = Object.assign(painted(paint), { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
  map.repeat.setScalar((2 * radius) / TILE_METRES);
  const sector = new CircleGeometry(radius, 8, index * SECTOR - Math.PI / 2, SECTOR);
  const mesh = new Mesh(sector.rotateX(-Math.PI / 2), new MeshLambertMaterial({ map }));
  return Object.assign(mesh, { userData: { surface } });
}

function road(): Mesh {
  const ring = new RingGeometry(ROAD_RADIUS - 1.3, ROAD_RADIUS + 1.3, 64).rotateX(-Math.PI / 2);
  return new Mesh(ring.translate(0, 0.02, 0), new MeshLambertMaterial({ color: "#4b4e57" }));
}

function trees(): InstancedMesh {
  const material = new MeshLambertMaterial({ color: "#2f6650", flatShading: true });
  const mesh = new InstancedMesh(new ConeGeometry(0.3, 1, 6).translate(0, 0.5, 0), material, 140);
  const tree = new Object3D();
  for (let index = 0; index < mesh.count; index++) {
    const angle = (2 * Math.PI * index) / mesh.count;
    tree.position.setFromCylindricalCoords(PARK_RADIUS + MathUtils.randFloat(2, 9), angle, 0);
    tree.scale.setScalar(MathUtils.randFloat(3.5, 7));
    tree.updateMatrix();
    mesh.setMatrixAt(index, tree.matrix);
  }
  return mesh;
}

function brazier(angle: number): Mesh {
  const bowl = new Mesh(
    new CylinderGeometry(0.2, 0.06, 0.7, 6).translate(0, -0.35, 0),
    new MeshLambertMaterial({ color: "#3b3d45", flatShading: true }),
  );
  const flame = new ConeGeometry(0.12, 0.32, 5).translate(0, 0.16, 0);
  bowl.position.setFromCylindricalCoords(PATH_RADIUS + 1.7, angle, 0.7);
  return bowl.add(new Mesh(flame, new MeshBasicMaterial({ color: "#ffb040" })));
}

/** Each streak is there twice, one above the other, so that the fall can loop. */
function rain(): LineSegments {
  const points = Array.from({ length: RAINDROPS }).flatMap(() => {
    const [x, z] = [MathUtils.randFloatSpread(20), MathUtils.randFloatSpread(20)];
    const y = Math.random() * RAIN_HEIGHT;
    return [0, 0.3, RAIN_HEIGHT, RAIN_HEIGHT + 0.3].map((rise) => new Vector3(x, y + rise, z));
  });
  const material = new LineBasicMaterial({ color: "#dfeaff", transparent: true, opacity: 0.45 });
  return new LineSegments(new BufferGeometry().setFromPoints(points), material);
}

import { type AudioEngine, ContactTracker, type Emitter, type Markup } from "heelstrike";
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  MeshLambertMaterial,
  Object3D,
  type Scene,
} from "three";
import { PARK_RADIUS, ROAD_RADIUS, surfaceAt } from "./world.js";

const MOST = 500;
const HIP_HEIGHT = 0.85;
const METRES_A_CYCLE = 1.3;

interface Walker {
  radius: number;
  angle: number;
  /** 1 or -1: which way round the park. */
  way: number;
  phase: number;
  /** Cycles a second. */
  pace: number;
  feet: Emitter;
  contacts: ContactTracker;
}

/**
 * Hundreds of walkers in three draw calls. They have no AnimationMixer: each reports its phase to
 * a `ContactTracker`, as any animation system can, and has its own emitter and surface.
 */
export class Crowd {
  readonly #audio: AudioEngine;
  readonly #markup: Markup;
  readonly #walkers: Walker[] = [];
  readonly #coats = instances(new CylinderGeometry(0.17, 0.22, 0.66, 6).translate(0, 0.28, 0));
  readonly #heads = instances(new IcosahedronGeometry(0.135).translate(0, 0.76, 0), "#e2b592");
  readonly #legs = instances(
    new BoxGeometry(0.13, 0.86, 0.14).translate(0, -0.42, 0),
    "#39435a",
    2,
  );
  readonly #pose = new Object3D();

  constructor(audio: AudioEngine, markup: Markup, scene: Scene) {
    this.#audio = audio;
    this.#markup = markup;
    for (let index = 0; index < MOST; index++) {
      this.#coats.setColorAt(index, new Color().setHSL(0.35 + 0.65 * Math.random(), 0.4, 0.25));
    }
    scene.add(this.#coats, this.#heads, this.#legs);
  }

  resize(size: number): void {
    for (const { feet, contacts } of this.#walkers.splice(size)) {
      contacts.dispose();
      feet.dispose();
    }
    while (this.#walkers.length < size) this.#walkers.push(this.#newWalker());
    this.#coats.count = this.#heads.count = size;
    this.#legs.count = 2 * size;
  }

  update(delta: number, now: number): void {
    this.#walkers.forEach((walker, index) => {
      const travel = walker.pace * delta;
      const phase = (walker.phase + travel) % 1;
      walker.phase = phase;
      walker.angle += (walker.way * travel * METRES_A_CYCLE) / walker.radius;
      const { x, z } = this.#draw(walker, index);
      walker.feet.setPosition(x, 0, z);
      walker.contacts.update([{ clip: "Walk", phase, travel }], delta, now);
    });
    for (const mesh of [this.#coats, this.#heads, this.#legs]) {
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  #newWalker(): Walker {
    const walker: Walker = {
      radius: MathUtils.randFloat(ROAD_RADIUS + 2, PARK_RADIUS),
      angle: MathUtils.randFloat(0, 2 * Math.PI),
      way: Math.random() < 0.5 ? 1 : -1,
      phase: Math.random(),
      pace: MathUtils.randFloat(0.7, 1.05),
      feet: this.#audio.createEmitter(),
      contacts: new ContactTracker(this.#markup, {
        lookAhead: () => this.#audio.lookAhead,
        onContact: ({ time, signal }) => {
          walker.feet.setParameter("surface", surfaceAt(walker.angle));
          walker.feet.play("crowd steps", { at: time, signal });
        },
      }),
    };
    return walker;
  }

  /** Poses one walker, and returns where it stands. */
  #draw({ radius, angle, way, phase }: Walker, index: number): { x: number; z: number } {
    const pose = this.#pose;
    // A leg is furthest forward at phases 0.25 and 0.75, where the markup has the heels land.
    const swing = 0.4 * Math.sin(2 * Math.PI * phase);
    pose.position.setFromCylindricalCoords(radius, angle, HIP_HEIGHT * Math.cos(swing));
    pose.rotation.set(0, angle + (way * Math.PI) / 2, 0, "YXZ");
    pose.updateMatrix();
    this.#coats.setMatrixAt(index, pose.matrix);
    this.#heads.setMatrixAt(index, pose.matrix);
    for (const leg of [0, 1]) {
      pose.rotation.x = leg ? swing : -swing;
      pose.translateX(leg ? -0.18 : 0.09).updateMatrix();
      this.#legs.setMatrixAt(2 * index + leg, pose.matrix);
    }
    return pose.position;
  }
}

function instances(shape: BufferGeometry, color = "#fff", each = 1): InstancedMesh {
  const material = new MeshLambertMaterial({ color, flatShading: true });
  return Object.assign(new InstancedMesh(shape, material, each * MOST), { frustumCulled: false });
}

import type { AnimationClip, Bone, KeyframeTrack, Mesh, Object3D, SkinnedMesh } from "three";
import { smoothSteps } from "./smooth-steps.js";

type Three = typeof import("three");

/** The places in a 4 × 4 matrix of its three axes and its origin. */
const AFFINE = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];
const TRANSFORMS = ["position", "quaternion", "scale", "rotation"];
/** A denser mesh is thinned: a sole's outline needs far fewer. */
const MOST_VERTICES = 200_000;

/**
 * Plays clips through a real `AnimationMixer`, and gives the rig to Rust as plain numbers. It
 * leaves the rig in the pose in which it found it.
 * @internal
 */
export class Sampler {
  readonly #three: Three;
  readonly #root: Object3D;
  readonly #objects: Object3D[] = [];
  readonly #indices = new Map<Object3D | null, number>();
  readonly #targets = new Map<string, Object3D | undefined>();

  constructor(three: Three, root: Object3D) {
    this.#three = three;
    this.#root = root;
    root.traverse((object) => this.#indices.set(object, this.#objects.push(object) - 1));
  }

  get size(): number {
    return this.#objects.length;
  }

  nodes(clips: AnimationClip[]) {
    const tracks = clips.flatMap((clip) => clip.tracks);
    const animated = new Set(tracks.map((track) => this.#target(track)));
    return this.#objects.map((object) => ({
      name: object.name,
      parent: this.#indices.get(object.parent),
      bone: (object as Bone).isBone === true,
      animated: animated.has(object),
    }));
  }

  moves(clip: AnimationClip): boolean {
    return clip.tracks.some((track) => this.#target(track));
  }

  rest(): Float32Array {
    const matrices = new Float32Array(this.size * AFFINE.length);
    this.#root.parent?.updateWorldMatrix(true, false);
    this.#objects.forEach(place);
    write(this.#objects, matrices, 0);
    return matrices;
  }

  /** World matrices at `count` even times, from the very start of `clip` to its very end. */
  sample(clip: AnimationClip, count: number, nodes?: Iterable<number>): Float32Array {
    const objects = nodes
      ? Array.from(nodes, (node) => this.#objects[node] as Object3D)
      : this.#objects;
    const needed = new Set<Object3D>(objects);
    for (const object of objects) object.traverseAncestors((ancestor) => needed.add(ancestor));
    const chain = this.#objects.filter((object) => needed.has(object));
    const tracks = clip.tracks
      .filter((track) => needed.has(this.#target(track) as Object3D))
      .map((track) => smoothSteps(this.#three, track));

    const { AnimationClip, AnimationMixer } = this.#three;
    const mixer = new AnimationMixer(this.#root);
    const action = mixer.clipAction(new AnimationClip("", clip.duration, tracks, clip.blendMode));
    const matrices = new Float32Array(count * objects.length * AFFINE.length);
    // A game that freezes a bone with a track updates its matrix by hand.
    const moved = tracks.map((track) => this.#target(track) as Object3D);
    const frozen = new Map(
      moved.filter((object) => !object.matrixAutoUpdate).map((each) => [each, each.matrix.clone()]),
    );
    action.play();
    try {
      for (let sample = 0; sample < count; sample++) {
        action.time = (clip.duration * sample) / (count - 1);
        mixer.update(0);
        for (const object of frozen.keys()) object.updateMatrix();
        chain.forEach(place);
        write(objects, matrices, sample * objects.length * AFFINE.length);
      }
    } finally {
      action.stop();
      for (const [object, matrix] of frozen) object.matrix.copy(matrix);
      chain.forEach(place);
    }
    return matrices;
  }

  /** For each vertex, four times: a node, its weight, and the vertex in that node's space. */
  vertices(): Float32Array {
    const meshes = (this.#objects as Mesh[]).filter(
      (mesh) => mesh.isMesh && mesh.geometry.hasAttribute("position"),
    );
    const counts = meshes.map((mesh) => mesh.geometry.getAttribute("position").count);
    const stride = Math.ceil(counts.reduce((sum, count) => sum + count, 1) / MOST_VERTICES);
    const kept = counts.reduce((sum, count) => sum + Math.ceil(count / stride), 0);
    const floats = new Float32Array(kept * 20);
    const point = new this.#three.Vector3();
    let at = 0;

    for (const mesh of meshes) {
      const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
      const { skeleton, bindMatrix } = mesh as SkinnedMesh;
      const skinned = skeleton && skinIndex && skinWeight;
      for (let vertex = 0; position && vertex < position.count; vertex += stride, at += 20) {
        for (let slot = 0; slot < (skinned ? 4 : 1); slot++) {
          const joint = skinned ? skinIndex.getComponent(vertex, slot) : 0;
          const node = this.#indices.get(skinned ? (skeleton.bones[joint] ?? null) : mesh);
          if (node === undefined) continue;
          point.fromBufferAttribute(position, vertex);
          const inverse = skinned && skeleton.boneInverses[joint];
          if (inverse) point.applyMatrix4(bindMatrix).applyMatrix4(inverse);
          floats[at + slot * 5] = node;
          floats[at + slot * 5 + 1] = skinned ? skinWeight.getComponent(vertex, slot) : 1;
          point.toArray(floats, at + slot * 5 + 2);
        }
      }
    }
    return floats;
  }

  /** The object that a track moves, found as the mixer finds it. */
  #target({ name }: KeyframeTrack): Object3D | undefined {
    if (!this.#targets.has(name)) {
      const { PropertyBinding } = this.#three;
      const { nodeName, objectName, objectIndex, propertyName } =
        PropertyBinding.parseTrackName(name);
      const node = PropertyBinding.findNode(this.#root, nodeName) as SkinnedMesh | null;
      const object = objectName === "bones" ? node?.skeleton?.getBoneByName(objectIndex) : node;
      this.#targets.set(name, (TRANSFORMS.includes(propertyName) && object) || undefined);
    }
    return this.#targets.get(name);
  }
}

/** Parents come first. three's own methods treat frozen nodes differently in each release. */
function place(object: Object3D): void {
  const { parent, matrix, matrixWorld } = object;
  if (object.matrixAutoUpdate) object.updateMatrix();
  if (parent) matrixWorld.multiplyMatrices(parent.matrixWorld, matrix);
  else matrixWorld.copy(matrix);
}

function write(objects: Object3D[], floats: Float32Array, from: number): void {
  let at = from;
  for (const { matrixWorld } of objects) {
    for (const index of AFFINE) floats[at++] = matrixWorld.elements[index] as number;
  }
}

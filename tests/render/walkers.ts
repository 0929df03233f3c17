// Runs in the page: small rigs that walk on the spot.
import { attachFootsteps } from "heelstrike/three";
import { AnimationClip, AnimationMixer, Bone, Group, Mesh, PlaneGeometry } from "three";

/** A body with a bone at each `[x, z]`. */
export function rig(feet) {
  const body = new Group();
  for (const [name, [x, z]] of Object.entries(feet)) {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(x, 0, z);
    body.add(bone);
  }
  return body;
}

/** A level square, 2 wide, which counts the rays that it is asked about. */
export function tile(x, z, surface) {
  const mesh = new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2));
  mesh.position.set(x, 0, z);
  mesh.userData = { surface, rays: 0 };
  mesh.raycast = (...args) => {
    mesh.userData.rays++;
    Mesh.prototype.raycast.apply(mesh, args);
  };
  return mesh;
}

/**
 * Plays a clip of one second with these `[name, phase, strength, bone]`, a frame every 20 ms.
 * Returns the list that each step is added to.
 */
export function walk({ audio, at }, body, contacts, options) {
  const mixer = new AnimationMixer(body);
  const action = mixer.clipAction(new AnimationClip("Walk", 1, [])).play();
  const marks = contacts.map(([name, phase, strength, bone]) => ({ name, phase, strength, bone }));
  const steps = [];
  const feet = attachFootsteps(audio, body, {
    actions: [action],
    markup: { clips: { Walk: { contacts: marks } } },
    lookAhead: 0,
    onStep: ({ name, surface, position }) => steps.push([name, surface, ...position]),
    ...options,
  });
  for (let frame = 1; frame < 50; frame++) {
    at(frame / 50, () => {
      mixer.update(0.02);
      feet.update(0.02);
      audio.update();
    });
  }
  return steps;
}

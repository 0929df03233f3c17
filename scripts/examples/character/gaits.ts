import {
  AnimationClip,
  Euler,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { footPose, type Stride, solveLeg } from "./leg.js";
import { ANKLE_HEIGHT, HIP_WIDTH, SIDES } from "./skeleton.js";

export type GaitName = "Idle" | "Sneak" | "Walk" | "Sprint";

export interface Gait {
  /** Seconds in one cycle. */
  duration: number;
  /** Metres a second: move the character this fast and its feet don't slide. */
  speed: number;
  /** The phases at which the heels land, by construction. */
  plants: { name: "left" | "right"; phase: number }[];
  stride?: Stride;
  /** The hips' mean height and their rise at mid-stance, in metres. A run sinks there. */
  height: number;
  bob: number;
  /** Radians: the body's lean, the arms' swing and the elbows' bend. */
  lean: number;
  swing: number;
  elbow: number;
}

/** Every gait lands on the same phases, so that they can be blended in step. */
const PLANTS: Gait["plants"] = [
  { name: "left", phase: 0.25 },
  { name: "right", phase: 0.75 },
];

export const GAITS: Record<GaitName, Gait> = {
  Idle: {
    ...{ duration: 3, speed: 0, plants: [] },
    ...{ height: 0.918, bob: 0.003, lean: 0.01, swing: 0.025, elbow: 0.2 },
  },
  Sneak: {
    ...{ duration: 1.6, speed: 0.6, plants: PLANTS },
    ...{ height: 0.75, bob: 0.018, lean: 0.42, swing: 0.14, elbow: 1.5 },
    stride: { stance: 0.66, reach: 0.28, lift: 0.1, strike: 0.2, push: 0.6 },
  },
  Walk: {
    ...{ duration: 1, speed: 1.3, plants: PLANTS },
    ...{ height: 0.902, bob: 0.02, lean: 0.05, swing: 0.42, elbow: 0.35 },
    stride: { stance: 0.6, reach: 0.31, lift: 0.05, strike: 0.32, push: 0.9 },
  },
  Sprint: {
    ...{ duration: 0.6, speed: 5, plants: PLANTS },
    ...{ height: 0.865, bob: -0.035, lean: 0.26, swing: 0.95, elbow: 1.5 },
    stride: { stance: 0.26, reach: 0.26, lift: 0.3, strike: 0.12, push: 0.9 },
  },
};

const KEYS = 80;
const TURN = 2 * Math.PI;

export function animate(name: string, gait: Gait): AnimationClip {
  const phases = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
  const times = phases.map((phase) => phase * gait.duration);
  const poses = phases.map((phase) => pose(gait, phase));
  const path = poses.flatMap(({ hips }) => hips.toArray());
  const turns = [...(poses[0]?.turns.keys() ?? [])].map((bone) => {
    const values = poses.flatMap(({ turns }) => turns.get(bone)?.toArray() ?? []);
    return new QuaternionKeyframeTrack(`${bone}.quaternion`, times, values);
  });
  const tracks = [new VectorKeyframeTrack("Hips.position", times, path), ...turns];
  return new AnimationClip(name, gait.duration, tracks);
}

function pose(gait: Gait, phase: number): { hips: Vector3; turns: Map<string, Quaternion> } {
  const { stride, lean, swing } = gait;
  const sinceLanding = (foot: number) => (phase + 1 - (PLANTS[foot]?.phase ?? 0)) % 1;
  const leftAhead = Math.cos(TURN * (sinceLanding(0) + 0.04));
  const midStance = TURN * (sinceLanding(0) - (stride?.stance ?? 0) / 2);
  const sway = (gait.bob > 0 ? 0.018 : 0.006) * Math.cos(midStance);
  const hips = new Vector3(sway, gait.height + gait.bob * Math.cos(2 * midStance), 0);
  const twist = 0.2 * swing * leftAhead;
  const pelvis = rotation(lean * 0.4, -twist, sway * 1.5);

  const turns = new Map([
    ["Hips", pelvis],
    ["Spine", rotation(lean * 0.35, twist, -sway * 1.5)],
    ["Chest", rotation(lean * 0.25 + 0.012 * Math.sin(2 * midStance), twist)],
    ["Head", rotation(-lean * 0.75, stride ? -twist : 0.18 * Math.sin(TURN * phase))],
  ]);
  SIDES.forEach(([side, sign], index) => {
    const back = swing * sign * leftAhead;
    turns.set(`${side}Arm`, rotation(back - lean * 0.4, 0, sign * 0.13));
    turns.set(`${side}ForeArm`, rotation(-gait.elbow + 0.3 * back));

    const foot = stride
      ? footPose(stride, gait.speed * gait.duration, sinceLanding(index))
      : { y: ANKLE_HEIGHT, z: 0, pitch: 0, bend: 0 };
    const hip = new Vector3(sign * HIP_WIDTH, 0, 0).applyQuaternion(pelvis).add(hips);
    const [thigh, shin] = solveLeg(hip, new Vector3(sign * HIP_WIDTH, foot.y, foot.z));
    turns.set(`${side}UpLeg`, within(pelvis, thigh));
    turns.set(`${side}Leg`, within(thigh, shin));
    turns.set(`${side}Foot`, within(shin, rotation(foot.pitch)));
    turns.set(`${side}Toe`, rotation(-foot.bend));
  });
  return { hips, turns };
}

function rotation(x: number, y = 0, z = 0): Quaternion {
  return new Quaternion().setFromEuler(new Euler(x, y, z));
}

function within(parent: Quaternion, world: Quaternion): Quaternion {
  return parent.clone().invert().multiply(world);
}

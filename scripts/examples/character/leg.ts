import { Matrix4, Quaternion, Vector3 } from "three";
import { ANKLE_HEIGHT, BALL, HEEL, SHIN, THIGH } from "./skeleton.js";

export interface Stride {
  /** The share of the cycle that a foot spends on the floor. */
  stance: number;
  /** Metres that the ankle is ahead of the hip when the heel lands. */
  reach: number;
  /** Metres by which the foot arches over its swing. */
  lift: number;
  /** Radians: toes up as the heel lands, and heel up as the toes leave. */
  strike: number;
  push: number;
}

/** The ankle's height and its distance forwards, with the foot's pitch and the toes' bend. */
export interface FootPose {
  y: number;
  z: number;
  pitch: number;
  bend: number;
}

const X = new Vector3(1, 0, 0);

/** `phase` counts from this foot's heel strike. `length` is the ground covered in a cycle. */
export function footPose(stride: Stride, length: number, phase: number): FootPose {
  if (phase < stride.stance) return planted(stride, length, phase);
  const swing = (phase - stride.stance) / (1 - stride.stance);
  const from = planted(stride, length, stride.stance);
  const to = planted(stride, length, 0);
  const eased = smooth(swing);
  // The foot leaves and meets the floor moving with it, and stays clear until the last moment.
  const drift = length * (1 - stride.stance) * swing * (1 - swing);
  const following = drift * (swing ** 6 - (1 - swing) ** 4);
  const arch =
    stride.lift * Math.sin(Math.PI * swing ** 0.7) + 0.03 * Math.sin(Math.PI * swing ** 4);
  return {
    y: from.y + (to.y - from.y) * eased + arch,
    z: from.z + (to.z - from.z) * eased + following,
    pitch: from.pitch + (to.pitch - from.pitch) * eased,
    bend: from.bend * (1 - smooth(swing * 3)),
  };
}

/** The foot rolls over its heel, lies flat, then rolls over its ball; neither slips. */
function planted(stride: Stride, length: number, phase: number): FootPose {
  const through = phase / stride.stance;
  const toesUp = stride.strike * (1 - smooth(through / 0.22));
  const heelUp = stride.push * Math.max(0, (through - 0.5) / 0.5) ** 2;
  const pitch = heelUp - toesUp;
  const pivot = pitch < 0 ? -HEEL : BALL;
  const ankle = new Vector3(0, ANKLE_HEIGHT, -pivot).applyAxisAngle(X, pitch);
  return { y: ankle.y, z: stride.reach - length * phase + pivot + ankle.z, pitch, bend: heelUp };
}

/** The world rotations of a thigh and a shin that join `hip` to `ankle`, with the knee forwards. */
export function solveLeg(hip: Vector3, ankle: Vector3): [thigh: Quaternion, shin: Quaternion] {
  const up = hip.clone().sub(ankle);
  const span = up.length();
  if (span > THIGH + SHIN) throw new Error(`A leg cannot reach ${span.toFixed(3)} m`);
  const forwards = X.clone().cross(up.normalize()).normalize();
  const basis = new Matrix4().makeBasis(up.clone().cross(forwards), up, forwards);
  const straight = new Quaternion().setFromRotationMatrix(basis);
  const corner = (near: number, far: number) =>
    Math.acos((near ** 2 + span ** 2 - far ** 2) / (2 * near * span));
  const bent = (angle: number) =>
    straight.clone().multiply(new Quaternion().setFromAxisAngle(X, angle));
  return [bent(-corner(THIGH, SHIN)), bent(corner(SHIN, THIGH))];
}

function smooth(value: number): number {
  const clamped = Math.min(1, Math.max(0, value));
  return clamped * clamped * (3 - 2 * clamped);
}

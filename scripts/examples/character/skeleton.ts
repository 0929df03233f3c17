import { Bone, Vector3 } from "three";

export const THIGH = 0.42;
export const SHIN = 0.42;
export const ANKLE_HEIGHT = 0.09;
/** How far the heel is behind the ankle, and the ball and the tip of the foot in front of it. */
export const HEEL = 0.07;
export const BALL = 0.13;
export const TIP = 0.21;
export const HIP_WIDTH = 0.1;
export const HIP_HEIGHT = ANKLE_HEIGHT + SHIN + THIGH;

/** Each side's prefix, and the sign of its x. */
export const SIDES = [
  ["Left", 1],
  ["Right", -1],
] as const;

type Joint = [name: string, parent: string | null, x: number, y: number, z: number];

/** Where the joints are when it stands with its arms down. No bone is rotated in that pose. */
const JOINTS: Joint[] = [
  ["Hips", null, 0, HIP_HEIGHT, 0],
  ["Spine", "Hips", 0, 1.05, 0],
  ["Chest", "Spine", 0, 1.22, 0],
  ["Neck", "Chest", 0, 1.46, 0],
  ["Head", "Neck", 0, 1.53, 0],
  ...SIDES.flatMap(([side, x]): Joint[] => [
    [`${side}Arm`, "Chest", x * 0.215, 1.39, 0],
    [`${side}ForeArm`, `${side}Arm`, x * 0.215, 1.12, 0],
    [`${side}Hand`, `${side}ForeArm`, x * 0.215, 0.88, 0],
    [`${side}UpLeg`, "Hips", x * HIP_WIDTH, HIP_HEIGHT, 0],
    [`${side}Leg`, `${side}UpLeg`, x * HIP_WIDTH, ANKLE_HEIGHT + SHIN, 0],
    [`${side}Foot`, `${side}Leg`, x * HIP_WIDTH, ANKLE_HEIGHT, 0],
    [`${side}Toe`, `${side}Foot`, x * HIP_WIDTH, 0, BALL],
  ]),
];

/** The bones, parents first. */
export function buildBones(): Bone[] {
  const bones = new Map<string | null, { bone: Bone; at: Vector3 }>();
  for (const [name, parentName, x, y, z] of JOINTS) {
    const parent = bones.get(parentName);
    const at = new Vector3(x, y, z);
    const bone = new Bone();
    bone.name = name;
    bone.position.copy(at).sub(parent?.at ?? new Vector3());
    parent?.bone.add(bone);
    bones.set(name, { bone, at });
  }
  return [...bones.values()].map(({ bone }) => bone);
}

import {
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  LatheGeometry,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  SplineCurve,
  Uint16BufferAttribute,
  Vector2,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { BALL, buildBones, HEEL, HIP_WIDTH, SIDES, TIP } from "./skeleton.js";

const JACKET = "#e8833a";
const TROUSERS = "#35507a";
const BOOT = "#6b4630";
const SOLE = "#efe6d6";
const SKIN = "#e9b996";
const WOOL = "#2a9d8f";
const DARK = "#23262e";

type Triple = [number, number, number];
/** One bone, or an upper and a lower that blend about a height. */
type Binding = string | [upper: string, lower: string, height: number];
type Part = [shape: BufferGeometry, colour: string, binding: Binding];

/** A hiker in a jacket and a woollen hat: one skinned mesh, coloured by vertex. */
export function buildBody(): Group {
  const bones = buildBones();
  const names = bones.map((bone) => bone.name);
  const parts = [...torso(), ...head(), ...SIDES.flatMap(([side, x]) => limbs(side, x))];
  const geometry = mergeVertices(mergeGeometries(parts.map((part) => bind(part, names))));
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 });
  const mesh = new SkinnedMesh(geometry, material);
  mesh.name = "Body";
  const root = new Group().add(mesh, ...bones.slice(0, 1));
  root.name = "Hiker";
  root.updateMatrixWorld(true);
  mesh.bind(new Skeleton(bones));
  return root;
}

function torso(): Part[] {
  const jacket = turned(
    [0.96, 0.165],
    [1.0, 0.172],
    [1.12, 0.165],
    [1.3, 0.19],
    [1.41, 0.17],
    [1.47, 0.07],
  );
  return [
    [ball([0.16, 0.12, 0.112], [0, 0.935, 0]), TROUSERS, "Hips"],
    [jacket.scale(1, 1, 0.74), JACKET, ["Chest", "Spine", 1.17]],
    [box([0.26, 0.33, 0.15], [0, 1.25, -0.19], 0.055), WOOL, "Chest"],
    [box([0.19, 0.13, 0.06], [0, 1.19, -0.275], 0.025), SOLE, "Chest"],
  ];
}

function head(): Part[] {
  const hat = turned([1.675, 0.136], [1.72, 0.13], [1.78, 0.088], [1.805, 0.01]);
  return [
    [ball([0.1, 0.045, 0.095], [0, 1.475, 0.005]), WOOL, "Neck"],
    [ball([0.125, 0.14, 0.128], [0, 1.63, 0.01]), SKIN, "Head"],
    [ball([0.02, 0.018, 0.022], [0, 1.605, 0.138]), SKIN, "Head"],
    [hat.translate(0, 0, 0.005), WOOL, "Head"],
    [ball([0.143, 0.032, 0.145], [0, 1.69, 0.005]), SOLE, "Head"],
    [ball([0.035, 0.035, 0.035], [0, 1.825, 0]), SOLE, "Head"],
    ...SIDES.map(
      ([, x]): Part => [ball([0.013, 0.018, 0.01], [x * 0.048, 1.632, 0.126]), DARK, "Head"],
    ),
  ];
}

function limbs(side: string, sign: number): Part[] {
  const [armX, legX] = [sign * 0.215, sign * HIP_WIDTH];
  const sleeve = turned([0.89, 0.043], [1.0, 0.05], [1.12, 0.052], [1.3, 0.062], [1.39, 0.062]);
  const leg = turned([0.2, 0.055], [0.38, 0.066], [0.51, 0.068], [0.75, 0.084], [0.98, 0.058]);
  const shaft = turned([0.07, 0.056], [0.15, 0.058], [0.25, 0.069]);
  const [foot, toe] = [`${side}Foot`, `${side}Toe`];
  const [length, middle] = [HEEL + BALL, (BALL - HEEL) / 2];
  const [toeLength, toeMiddle] = [TIP - BALL + 0.02, (TIP + BALL - 0.02) / 2];
  return [
    [ball([0.068, 0.066, 0.068], [sign * 0.205, 1.385, 0]), JACKET, `${side}Arm`],
    [sleeve.translate(armX, 0, 0), JACKET, [`${side}Arm`, `${side}ForeArm`, 1.12]],
    [ball([0.04, 0.06, 0.048], [armX, 0.845, 0]), SKIN, `${side}Hand`],
    [leg.translate(legX, 0, 0), TROUSERS, [`${side}UpLeg`, `${side}Leg`, 0.51]],
    [shaft.translate(legX, 0, 0), BOOT, [`${side}Leg`, foot, 0.11]],
    [box([0.112, 0.095, length + 0.01], [legX, 0.06, middle + 0.008], 0.035), BOOT, foot],
    [box([0.12, 0.028, length], [legX, 0.014, middle], 0.005), SOLE, foot],
    [box([0.11, 0.065, toeLength], [legX, 0.046, toeMiddle - 0.004], 0.03), BOOT, toe],
    [box([0.12, 0.028, toeLength], [legX, 0.014, toeMiddle], 0.005), SOLE, toe],
  ];
}

function ball(radii: Triple, at: Triple): BufferGeometry {
  return new SphereGeometry(1, 16, 12).scale(...radii).translate(...at);
}

function box(size: Triple, at: Triple, rounding: number): BufferGeometry {
  return new RoundedBoxGeometry(...size, 2, rounding).translate(...at);
}

/** A closed shape about the y axis, through these heights and radii from the bottom up. */
function turned(...profile: [height: number, radius: number][]): BufferGeometry {
  const points = new SplineCurve(profile.map(([y, r]) => new Vector2(r, y))).getPoints(18);
  const cap = (point: Vector2 | undefined) => new Vector2(0, point?.y);
  return new LatheGeometry([cap(points[0]), ...points, cap(points.at(-1))], 16);
}

function bind([shape, colour, binding]: Part, names: string[]): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  geometry.deleteAttribute("uv").normalizeNormals();
  const [upper, lower, height] = typeof binding === "string" ? [binding, binding, -1] : binding;
  const position = geometry.getAttribute("position");
  const [colours, joints, weights]: [number[], number[], number[]] = [[], [], []];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const share = Math.min(1, Math.max(0, 0.5 + (position.getY(vertex) - height) / 0.1));
    colours.push(...new Color(colour).toArray());
    joints.push(share > 0 ? names.indexOf(upper) : 0, share < 1 ? names.indexOf(lower) : 0, 0, 0);
    weights.push(share, 1 - share, 0, 0);
  }
  return geometry
    .setAttribute("color", new Float32BufferAttribute(colours, 3))
    .setAttribute("skinIndex", new Uint16BufferAttribute(joints, 4))
    .setAttribute("skinWeight", new Float32BufferAttribute(weights, 4));
}

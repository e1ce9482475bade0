import { quat } from "gl-matrix";
import { add, cross, length, normalize, scale, type Vec3 } from "./vector.ts";

export type Quaternion = [x: number, y: number, z: number, w: number];

/** A rigid transform. Name one for what it maps: `baseFromTool` takes tool coordinates to base coordinates. */
export interface Pose {
  position: Vec3;
  rotation: Quaternion;
}

export const IDENTITY: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

// gl-matrix would allocate single-precision arrays; handing it our own keeps doubles.
const blank = (): Quaternion => [0, 0, 0, 1];

export const multiply = (a: Quaternion, b: Quaternion) => quat.multiply(blank(), a, b) as Quaternion;
export const aboutAxis = (axis: Vec3, angle: number) => quat.setAxisAngle(blank(), axis, angle) as Quaternion;
export const aboutZ = (yaw: number): Quaternion => aboutAxis([0, 0, 1], yaw);
export const conjugate = (q: Quaternion): Quaternion => [-q[0], -q[1], -q[2], q[3]];
export const slerp = (a: Quaternion, b: Quaternion, t: number) => quat.slerp(blank(), a, b, t) as Quaternion;

/** The rotation whose z axis is `z` and whose x axis is as near to `x` as that allows. */
export function fromAxes(x: Vec3, z: Vec3): Quaternion {
  const zAxis = normalize(z);
  const yAxis = normalize(cross(zAxis, x));
  const columns = [...cross(yAxis, zAxis), ...yAxis, ...zAxis] as const;
  return quat.normalize(blank(), quat.fromMat3(blank(), columns)) as Quaternion;
}

export function rotate(q: Quaternion, v: Vec3): Vec3 {
  const tx = 2 * (q[1] * v[2] - q[2] * v[1]);
  const ty = 2 * (q[2] * v[0] - q[0] * v[2]);
  const tz = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * tx + q[1] * tz - q[2] * ty,
    v[1] + q[3] * ty + q[2] * tx - q[0] * tz,
    v[2] + q[3] * tz + q[0] * ty - q[1] * tx,
  ];
}

export const apply = (pose: Pose, point: Vec3): Vec3 => add(pose.position, rotate(pose.rotation, point));

export const compose = (aFromB: Pose, bFromC: Pose): Pose => ({
  position: apply(aFromB, bFromC.position),
  rotation: multiply(aFromB.rotation, bFromC.rotation),
});

export function invert(pose: Pose): Pose {
  const rotation = conjugate(pose.rotation);
  return { position: scale(rotate(rotation, pose.position), -1), rotation };
}

/** The images of the x, y and z axes: the columns of the rotation matrix. */
export const axesOf = (q: Quaternion): [Vec3, Vec3, Vec3] => [
  rotate(q, [1, 0, 0]),
  rotate(q, [0, 1, 0]),
  rotate(q, [0, 0, 1]),
];

/** The shortest turn that takes `from` to `to`, as axis times angle in their common parent frame. */
export function turnBetween(from: Quaternion, to: Quaternion): Vec3 {
  const [x, y, z, w] = multiply(to, conjugate(from));
  const sine = length([x, y, z]);
  return sine < 1e-12 ? [0, 0, 0] : scale([x, y, z], (2 * Math.atan2(sine, Math.abs(w)) * (w < 0 ? -1 : 1)) / sine);
}

/** Applies a turn given as axis times angle in the parent frame. */
export const turned = (q: Quaternion, turn: Vec3): Quaternion => multiply(aboutAxis(normalize(turn), length(turn)), q);

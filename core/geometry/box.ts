import type { Vec2, Vec3 } from "./vector.ts";

/** A box that stands upright: full side lengths, turned by `yaw` about z. */
export interface UprightBox {
  center: Vec3;
  size: Vec3;
  yaw: number;
}

export const topOf = (box: UprightBox): number => box.center[2] + box.size[2] / 2;
export const bottomOf = (box: UprightBox): number => box.center[2] - box.size[2] / 2;

/** A point in the box's own axes, measured from its centre. */
export function toBoxFrame(box: UprightBox, point: Vec3): Vec3 {
  const [x, y] = [point[0] - box.center[0], point[1] - box.center[1]];
  const [cos, sin] = [Math.cos(box.yaw), Math.sin(box.yaw)];
  return [cos * x + sin * y, cos * y - sin * x, point[2] - box.center[2]];
}

export function fromBoxFrame(box: UprightBox, [x, y, z]: Vec3): Vec3 {
  const [cos, sin] = [Math.cos(box.yaw), Math.sin(box.yaw)];
  return [box.center[0] + cos * x - sin * y, box.center[1] + sin * x + cos * y, box.center[2] + z];
}

/** Whether the point lies over, under or in the box. */
export function coversPoint(box: UprightBox, point: Vec3, margin = 0): boolean {
  const [x, y] = toBoxFrame(box, point);
  return Math.abs(x) <= box.size[0] / 2 + margin && Math.abs(y) <= box.size[1] / 2 + margin;
}

export function containsPoint(box: UprightBox, point: Vec3, margin = 0): boolean {
  return Math.abs(point[2] - box.center[2]) <= box.size[2] / 2 + margin && coversPoint(box, point, margin);
}

/** Half the box's width as measured along a unit direction in the ground plane. */
export function halfWidthAlong(box: UprightBox, [x, y]: Vec2): number {
  const [cos, sin] = [Math.cos(box.yaw), Math.sin(box.yaw)];
  return (Math.abs(cos * x + sin * y) * box.size[0] + Math.abs(cos * y - sin * x) * box.size[1]) / 2;
}

import { apply, invert } from "../geometry/pose.ts";
import type { Vec3 } from "../geometry/vector.ts";
import type { RgbdFrame, View } from "./camera.ts";
import { colorName } from "./color.ts";

/** One mask, lifted into the base frame. */
export interface Sighting {
  label: string;
  color: string;
  points: Vec3[];
  /** Where it was seen from. */
  eye: Vec3;
}

const FEWEST_PIXELS = 12;
/** Larger masks are thinned to about this many points. */
const MOST_POINTS = 1200;

export function lift({ frame, masks }: View): Sighting[] {
  const { width, height, fx, fy, cx, cy } = frame.intrinsics;
  const { instances, labels } = masks;
  const { depth, rgb } = frame;
  const areas = new Uint32Array(256);
  for (let at = 0; at < instances.length; at++) areas[instances[at]!]!++;
  const strides = areas.map((area) => Math.ceil(Math.sqrt(area / MOST_POINTS)));
  const found = labels.map((label) => ({ label, points: [] as Vec3[], sum: [0, 0, 0] as Vec3 }));

  const rowWanted = new Uint8Array(256);
  for (let row = 0; row < height; row++) {
    for (let instance = 1; instance <= labels.length; instance++)
      rowWanted[instance] = Number(row % strides[instance]! === 0);
    for (let column = 0, at = row * width; column < width; column++, at++) {
      const instance = instances[at]!;
      if (!rowWanted[instance] || column % strides[instance]! !== 0) continue;
      const z = depth[at]!;
      if (!(z > 0)) continue;
      const { points, sum } = found[instance - 1]!;
      points.push(apply(frame.baseFromCamera, [((column - cx) * z) / fx, ((row - cy) * z) / fy, z]));
      for (let channel = 0; channel < 3; channel++) sum[channel]! += rgb[3 * at + channel]!;
    }
  }
  return found
    .filter(({ points }) => points.length >= FEWEST_PIXELS)
    .map(({ label, points, sum }) => ({
      label,
      color: colorName(sum.map((total) => total / points.length) as Vec3),
      points,
      eye: frame.baseFromCamera.position,
    }));
}

/** Whether the camera sees past a point, so that nothing can be there. */
export function seesPast({ intrinsics, baseFromCamera, depth }: RgbdFrame, point: Vec3): boolean {
  const { width, height, fx, fy, cx, cy } = intrinsics;
  const [x, y, z] = apply(invert(baseFromCamera), point);
  const [column, row] = [Math.round(cx + (fx * x) / z), Math.round(cy + (fy * y) / z)];
  return z > 0 && column >= 0 && column < width && row >= 0 && row < height && depth[row * width + column]! > z + 0.002;
}

import { polygonHull } from "d3-polygon";
import { fromBoxFrame, type UprightBox } from "./box.ts";
import type { Vec2, Vec3 } from "./vector.ts";

const SCORED_POINTS = 200;

/** The tightest upright box at a given yaw. */
export function boxAtYaw(points: Vec3[], yaw: number): UprightBox {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  const low: Vec3 = [Infinity, Infinity, Infinity];
  const high: Vec3 = [-Infinity, -Infinity, -Infinity];
  const include = (k: 0 | 1 | 2, value: number) => {
    if (value < low[k]) low[k] = value;
    if (value > high[k]) high[k] = value;
  };
  for (const point of points) {
    include(0, cos * point[0] + sin * point[1]);
    include(1, cos * point[1] - sin * point[0]);
    include(2, point[2]);
  }
  const size = high.map((value, k) => value - low[k]!) as Vec3;
  const middle = high.map((value, k) => (value + low[k]!) / 2) as Vec3;
  return { center: fromBoxFrame({ center: [0, 0, 0], size, yaw }, middle), size, yaw };
}

/**
 * The upright box that best explains points seen on a surface, with a yaw in [0, π/2). The least-area box is ambiguous
 * when only two sides of a thing show, so this also asks that the points lie on the box's faces.
 */
export function fitUprightBox(points: Vec3[]): UprightBox {
  const hull = polygonHull(points.map((point): Vec2 => [point[0], point[1]])) ?? [];
  const outline = hull.map(([x, y]): Vec3 => [x, y, 0]);
  const stride = Math.ceil(points.length / SCORED_POINTS);
  const sample = points.filter((_, n) => n % stride === 0);
  const top = points.reduce((highest, point) => Math.max(highest, point[2]), -Infinity);
  const costOf = (yaw: number) => {
    const { center, size } = boxAtYaw(outline, yaw);
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    let sunk = 0;
    for (const point of sample) {
      const [x, y] = [point[0] - center[0], point[1] - center[1]];
      sunk += Math.min(
        size[0] / 2 - Math.abs(cos * x + sin * y),
        size[1] / 2 - Math.abs(cos * y - sin * x),
        top - point[2],
      );
    }
    return size[0] + size[1] + (4 * sunk) / sample.length;
  };
  let best = { yaw: 0, cost: Infinity };
  hull.forEach(([x, y], n) => {
    const [nextX, nextY] = hull[(n + 1) % hull.length]!;
    const yaw = (Math.atan2(nextY - y, nextX - x) + 2 * Math.PI) % (Math.PI / 2);
    const cost = costOf(yaw);
    if (cost < best.cost) best = { yaw, cost };
  });
  return boxAtYaw(points, best.yaw);
}

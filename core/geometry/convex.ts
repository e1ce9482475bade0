import { solveSymmetric } from "./linear.ts";
import { apply, conjugate, type Pose, rotate } from "./pose.ts";
import { addScaled, distance, dot, length, normalize, scale, subtract, type Vec3 } from "./vector.ts";

/** The convex hull of some points, grown by a radius. One point is a sphere; two are a capsule. */
export interface Convex {
  points: Vec3[];
  radius: number;
  bound: Sphere;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

export interface PlacedConvex {
  shape: Convex;
  pose: Pose;
  /** The bounding sphere's centre, once placed. */
  center: Vec3;
}

export function sphereAround(points: Vec3[], padding = 0): Sphere {
  const middle = (k: number) => {
    const values = points.map((point) => point[k]!);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const center: Vec3 = [middle(0), middle(1), middle(2)];
  return { center, radius: Math.max(...points.map((point) => distance(point, center))) + padding };
}

export const convex = (points: Vec3[], radius = 0): Convex => ({ points, radius, bound: sphereAround(points, radius) });

export const cuboid = ([x, y, z]: Vec3): Convex =>
  convex([-x, x].flatMap((i) => [-y, y].flatMap((j) => [-z, z].map((k): Vec3 => [i / 2, j / 2, k / 2]))));

export const placed = (shape: Convex, pose: Pose): PlacedConvex => ({
  shape,
  pose,
  center: apply(pose, shape.bound.center),
});

/** The hull's furthest point along a direction, leaving out the radius. */
export function furthest({ shape, pose }: PlacedConvex, direction: Vec3): Vec3 {
  const local = rotate(conjugate(pose.rotation), direction);
  let best = shape.points[0]!;
  let bestReach = dot(best, local);
  for (const point of shape.points) {
    const reach = dot(point, local);
    if (reach > bestReach) {
      best = point;
      bestReach = reach;
    }
  }
  return apply(pose, best);
}

interface Nearest {
  point: Vec3;
  simplex: Vec3[];
}

/** The point of a simplex nearest the origin, and the face that holds it. The first vertex is known to be in that face. */
function nearestToOrigin(simplex: Vec3[]): Nearest {
  const [first, ...rest] = simplex as [Vec3, ...Vec3[]];
  if (rest.length === 0) return { point: first, simplex };
  const edges = rest.map((vertex) => subtract(vertex, first));
  const weights = solveSymmetric(
    edges.map((a) => edges.map((b) => dot(a, b))),
    edges.map((edge) => -dot(edge, first)),
  );
  if (weights?.every((weight) => weight >= 0) && weights.reduce((sum, weight) => sum + weight) <= 1) {
    return { point: edges.reduce((point, edge, i) => addScaled(point, edge, weights[i]!), first), simplex };
  }
  return rest
    .map((left) => nearestToOrigin(simplex.filter((vertex) => vertex !== left)))
    .reduce((a, b) => (dot(a.point, a.point) <= dot(b.point, b.point) ? a : b));
}

/** The air between two shapes (GJK): 0 if they overlap, and `enough` as soon as it is known to be at least that. */
export function gap(a: PlacedConvex, b: PlacedConvex, enough: number): number {
  if (distance(a.center, b.center) - a.shape.bound.radius - b.shape.bound.radius >= enough) return enough;
  const radii = a.shape.radius + b.shape.radius;
  const support = (away: Vec3) => subtract(furthest(a, scale(away, -1)), furthest(b, away));
  let nearest = nearestToOrigin([support(subtract(a.center, b.center))]);
  for (let round = 0; round < 32; round++) {
    const atMost = length(nearest.point);
    if (atMost <= radii + 1e-9) return 0;
    const next = support(nearest.point);
    const atLeast = dot(next, nearest.point) / atMost;
    if (atLeast - radii >= enough) return enough;
    if (atMost - atLeast < 1e-6) break;
    nearest = nearestToOrigin([next, ...nearest.simplex]);
  }
  return Math.min(enough, Math.max(0, length(nearest.point) - radii));
}

/** How far two overlapping shapes must part along the line between their centres. It tells deeper from shallower. */
export function overlap(a: PlacedConvex, b: PlacedConvex): number {
  const line = normalize(subtract(b.center, a.center));
  return Math.max(
    0,
    dot(subtract(furthest(a, line), furthest(b, scale(line, -1))), line) + a.shape.radius + b.shape.radius,
  );
}

import { halfWidthAlong } from "../../geometry/box.ts";
import { planarDistance, type Vec2 } from "../../geometry/vector.ts";
import { allOf, anyOf, type Formula, link, not } from "../../planning/formula.ts";
import {
  distinctSpots,
  FINGER_ROOM,
  freeSpots,
  isFree,
  movedTo,
  spotOf,
  workingGrid,
  workingRange,
} from "../../planning/spots.ts";
import { nameOf, type SceneGraph, type SceneObject } from "../../scene/graph.ts";
import { BESIDE_GAP, gapBetween, radiusOf } from "../../scene/relations.ts";
import { type Context, Trouble } from "../grounding/context.ts";
import { isBetween } from "../grounding/relations.ts";
import { tableOf } from "./arguments.ts";

// Places that BDDL has no predicate for become points on the table, with alternatives in case geometry rejects one.

const ALTERNATIVES = 6;
/** How much farther a thing must end up for it to have clearly moved away. */
const CLEARLY = 0.04;
const ROW_ANGLES = [90, 70, 110, 45, 135, 20, 160, 0].map((degrees) => (degrees * Math.PI) / 180);

export type SpotFinder = (object: SceneObject, scene: SceneGraph) => Vec2[];

export const atPoint = (subject: string, point: Vec2, context: Context): Formula =>
  allOf([link("ontop", subject, tableOf(context)), { op: "at", subject, point }]);

/** Sends each thing to the best of its spots that the ones before it leave free. */
export function toSpots(objects: SceneObject[], find: SpotFinder, where: string, context: Context): Formula {
  let { scene } = context.layout;
  const parts = objects.map((object) => {
    const spots = distinctSpots(find(object, scene), object === objects.at(-1) ? ALTERNATIVES : 1);
    if (!spots[0]) throw new Trouble("impossible", `There is no room for ${nameOf(object)} ${where}.`);
    scene = { ...scene, objects: [...scene.objects, { ...movedTo(object, spots[0]), id: "" }] };
    return anyOf(spots.map((spot) => atPoint(object.id, spot, context)));
  });
  return allOf(parts);
}

export const between =
  (a: SceneObject, b: SceneObject): SpotFinder =>
  (object, scene) => {
    const [from, to] = [spotOf(a), spotOf(b)];
    const share = 0.5 + (radiusOf(a) - radiusOf(b)) / (2 * planarDistance(from, to));
    const middle: Vec2 = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    const nearby = freeSpots(object, scene, middle).filter(
      (spot) => planarDistance(spot, middle) < 0.1 && isBetween(movedTo(object, spot), a, b),
    );
    return isFree(middle, object, scene, FINGER_ROOM / 2) ? [middle, ...nearby] : nearby;
  };

export const awayFrom =
  (others: SceneObject[]): SpotFinder =>
  (object, scene) => {
    const gap = (spot: Vec2) => Math.min(...others.map((other) => gapBetween(movedTo(object, spot), other)));
    const least = Math.max(gap(spotOf(object)), BESIDE_GAP) + CLEARLY;
    return freeSpots(object, scene).filter((spot) => gap(spot) >= least);
  };

export const farthestFrom =
  (others: SceneObject[]): SpotFinder =>
  (object, scene) =>
    freeSpots(object, scene, spotOf(others[0]!)).reverse();

export const aside: SpotFinder = (object, scene) =>
  freeSpots(object, scene).filter((spot) => planarDistance(spot, spotOf(object)) > radiusOf(object) + CLEARLY);

/** A part of the working area, as in "on the left". */
export const region =
  (side: string): SpotFinder =>
  (object, scene) => {
    const [near, far] = workingRange(scene);
    const middle = (near + far) / 2;
    const centers: Record<string, Vec2> = {
      left: [middle / 2, middle],
      right: [middle / 2, -middle],
      front: [near, 0],
      near: [near, 0],
      middle: [middle, 0],
    };
    const center = centers[side] ?? [far, 0];
    return freeSpots(object, scene, center).filter((spot) => planarDistance(spot, center) < middle * 0.6);
  };

export const apartFrom = (id: string, others: SceneObject[]): Formula[] =>
  others.map((other) => not(link("nextto", id, other.id)));

/** The point at which `gap` of air lies between a thing and a landmark, in a direction from the landmark. */
export function pointBeside(object: SceneObject, landmark: SceneObject, direction: Vec2, gap: number): Vec2 {
  const reach = radiusOf(object) + Math.min(radiusOf(landmark), halfWidthAlong(landmark.box, direction)) + gap;
  return [landmark.box.center[0] + direction[0] * reach, landmark.box.center[1] + direction[1] * reach];
}

/** A straight row with the first thing at the left, as nearly across the robot's view as there is room for. */
export function inRow(objects: SceneObject[], context: Context): Formula {
  const { scene } = context.layout;
  const rest = { ...scene, objects: scene.objects.filter((object) => !objects.includes(object)) };
  const pitch = 2 * Math.max(...objects.map(radiusOf)) + FINGER_ROOM * 1.25;
  const [near, far] = workingRange(scene);
  const fits = (spot: Vec2, index: number) => {
    const range = planarDistance(spot, [0, 0]);
    return spot[0] > 0 && range >= near && range <= far && isFree(spot, objects[index]!, rest);
  };
  const travel = (row: Vec2[]) =>
    row.reduce((sum, spot, index) => sum + planarDistance(spot, objects[index]!.box.center), 0);
  const grid = workingGrid(scene);
  const rows = ROW_ANGLES.flatMap((angle) => {
    const [dx, dy] = [Math.cos(angle) * pitch, Math.sin(angle) * pitch];
    const half = (objects.length - 1) / 2;
    const possible = grid
      .map(([x, y]) => objects.map((_, index): Vec2 => [x + dx * (half - index), y + dy * (half - index)]))
      .filter((row) => row.every(fits));
    possible.sort((a, b) => travel(a) - travel(b));
    return distinctSpots(
      possible.map((row) => row[0]!),
      2,
    ).map((start) => possible.find((row) => row[0] === start)!);
  });
  if (rows.length === 0)
    throw new Trouble("impossible", `There is no room within my reach for a row of ${objects.length}.`);
  return anyOf(
    rows
      .slice(0, ALTERNATIVES)
      .map((row) => allOf(row.map((spot, index) => atPoint(objects[index]!.id, spot, context)))),
  );
}

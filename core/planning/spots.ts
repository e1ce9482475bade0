import { coversPoint } from "../geometry/box.ts";
import { planarDistance, type Vec2 } from "../geometry/vector.ts";
import type { SceneGraph, SceneObject } from "../scene/graph.ts";
import { radiusOf } from "../scene/relations.ts";

/** The air that a gripper needs around a thing to set it down. */
export const FINGER_ROOM = 0.02;
const RINGS = 7;
const BEARINGS = 49;

export const spotOf = (object: SceneObject): Vec2 => [object.box.center[0], object.box.center[1]];

export const movedTo = (object: SceneObject, [x, y]: Vec2, z = object.box.center[2]): SceneObject => ({
  ...object,
  box: { ...object.box, center: [x, y, z] },
});

/** Whether the thing could stand there: over a surface, and clear of everything that stands on it. */
export function isFree(spot: Vec2, object: SceneObject, scene: SceneGraph, room = FINGER_ROOM): boolean {
  const clearOf = (other: SceneObject) =>
    other.fixed ||
    other.id === object.id ||
    other.id === scene.held ||
    planarDistance(spot, other.box.center) >= radiusOf(object) + radiusOf(other) + room;
  return (
    scene.objects.every(clearOf) && scene.objects.some(({ fixed, box }) => fixed && coversPoint(box, [...spot, 0]))
  );
}

/** The band of distances from the robot in which things stand: the best guess at its reach that a scene offers. */
export function workingRange(scene: SceneGraph): [near: number, far: number] {
  const ranges = scene.objects.filter(({ fixed }) => !fixed).map(({ box }) => planarDistance(box.center, [0, 0]));
  return [Math.min(...ranges) * 0.95, Math.max(...ranges) * 1.05];
}

/** Places in front of the robot and within the working range, a centimetre or two apart. */
export function workingGrid(scene: SceneGraph): Vec2[] {
  const [inner, outer] = workingRange(scene);
  const spots: Vec2[] = [];
  for (let ring = 0; ring < RINGS; ring++) {
    const range = inner + ((outer - inner) * ring) / (RINGS - 1);
    for (let step = 0; step < BEARINGS; step++) {
      const bearing = Math.PI * (step / (BEARINGS - 1) - 0.5);
      spots.push([range * Math.cos(bearing), range * Math.sin(bearing)]);
    }
  }
  return spots;
}

/** Free places for a thing, nearest to `near` first. */
export function freeSpots(object: SceneObject, scene: SceneGraph, near = spotOf(object)): Vec2[] {
  return workingGrid(scene)
    .filter((spot) => isFree(spot, object, scene))
    .sort((a, b) => planarDistance(a, near) - planarDistance(b, near));
}

/** The first few spots that differ enough to be worth trying one after another. */
export function distinctSpots(spots: Vec2[], count: number): Vec2[] {
  const chosen: Vec2[] = [];
  for (const spot of spots) {
    if (chosen.length < count && chosen.every((other) => planarDistance(spot, other) > 0.025)) chosen.push(spot);
  }
  return chosen;
}

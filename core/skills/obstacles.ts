import { bottomOf, type UprightBox } from "../geometry/box.ts";
import { cuboid, type PlacedConvex, placed } from "../geometry/convex.ts";
import { aboutZ, type Pose } from "../geometry/pose.ts";
import type { Obstacle } from "../robot/collision.ts";
import { nameOf, type SceneGraph, type SceneObject } from "../scene/graph.ts";
import { radiusOf } from "../scene/relations.ts";

const WALL_PANELS = 16;
export const WALL_THICKNESS = 0.005;

export const poseOf = (box: UprightBox): Pose => ({ position: box.center, rotation: aboutZ(box.yaw) });

export const solidOf = (box: UprightBox): PlacedConvex => placed(cuboid(box.size), poseOf(box));

/** A container is a round wall and a floor, so that the gripper can reach into it. */
function partsOf(object: SceneObject): PlacedConvex[] {
  const { box, floorThickness } = object;
  if (floorThickness === undefined) return [solidOf(box)];
  const [x, y, z] = box.center;
  const middle = radiusOf(object) - WALL_THICKNESS / 2;
  const panel = cuboid([WALL_THICKNESS, 2 * middle * Math.tan(Math.PI / WALL_PANELS), box.size[2]]);
  const wall = Array.from({ length: WALL_PANELS }, (_, n) => {
    const turn = (2 * Math.PI * n) / WALL_PANELS;
    return placed(panel, {
      position: [x + middle * Math.cos(turn), y + middle * Math.sin(turn), z],
      rotation: aboutZ(turn),
    });
  });
  const floor = solidOf({
    center: [x, y, bottomOf(box) + floorThickness / 2],
    size: [1.6 * middle, 1.6 * middle, floorThickness],
    yaw: 0,
  });
  return [...wall, floor];
}

const known = new WeakMap<SceneObject, Obstacle>();

export function obstacleOf(object: SceneObject): Obstacle {
  if (!known.has(object)) known.set(object, { name: nameOf(object), parts: partsOf(object) });
  return known.get(object)!;
}

/** All that stands on the table. The checker knows the table itself. */
export const obstaclesIn = (scene: SceneGraph): Obstacle[] =>
  scene.objects.filter((object) => !object.fixed && object.id !== scene.held).map(obstacleOf);

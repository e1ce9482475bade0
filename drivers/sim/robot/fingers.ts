// MuJoCo collides a mesh as its convex hull. The hull of a curved finger fills the space that it should grip with.
import type { MjModel, MjSpec } from "@mujoco/mujoco";
import { apply, compose, invert } from "../../../core/geometry/pose.ts";
import { addScaled, subtract, type Vec3 } from "../../../core/geometry/vector.ts";
import { gapOf } from "../../../core/robot/jaws.ts";
import { ancestry, linkPoses } from "../../../core/robot/kinematics.ts";
import type { RobotModel } from "../../../core/robot/model.ts";
import { indices, type Mujoco, poseAt, vectorAt } from "../mujoco.ts";
import { collides, isMesh, lighten, meshOf } from "./shapes.ts";
import { elementsOf } from "./spec.ts";

const SLICE_THICKNESS = 0.014;

/** The corners of the part of a mesh whose heights lie between two levels. */
function between(points: Vec3[], heights: number[], triangles: Uint32Array, low: number, high: number): Vec3[] {
  const corners = [...new Set(triangles)]
    .filter((a) => heights[a]! >= low && heights[a]! <= high)
    .map((a) => points[a]!);
  triangles.forEach((a, n) => {
    const b = triangles[n % 3 === 2 ? n - 2 : n + 1]!;
    for (const level of [low, high]) {
      const share = (level - heights[a]!) / (heights[b]! - heights[a]!);
      if (heights[a]! < heights[b]! && share > 0 && share < 1)
        corners.push(addScaled(points[a]!, subtract(points[b]!, points[a]!), share));
    }
  });
  return corners;
}

/**
 * If the hulls of the closed fingers overlap, replaces the hand's solid meshes in `world` by slices across the
 * fingers, each of which is nearly convex. Says whether it did; the world must then be compiled again.
 */
export function sliceFingers(
  mujoco: Mujoco,
  world: MjSpec,
  model: MjModel,
  robot: RobotModel,
  bodies: number[],
): boolean {
  const overlapping = !robot.gripper || gapOf(robot.gripper.openings[0]!) < -0.004;
  if (!overlapping || !robot.groups.some((group) => group.kind === "gripper")) return false;
  const poses = linkPoses(
    robot,
    robot.axes.map(() => 0),
  );
  const toolFromBase = invert(compose(poses[robot.tool.link]!, robot.tool.linkFromTool));
  let count = 0;
  for (const element of elementsOf(mujoco, world, mujoco.mjtObj.mjOBJ_GEOM)) {
    const geom = mujoco.mjs_getId(element);
    const link = bodies.indexOf(model.geom_bodyid[geom]);
    if (!ancestry(robot, link).includes(robot.tool.link) || !isMesh(mujoco, model, geom) || !collides(model, geom))
      continue;
    const mesh = meshOf(model, model.geom_dataid[geom]);
    const linkFromMesh = poseAt(model.geom_pos, model.geom_quat, geom);
    const points = indices(mesh.positions.length / 3).map((vertex) =>
      apply(linkFromMesh, vectorAt(mesh.positions, vertex)),
    );
    const toolFromLink = compose(toolFromBase, poses[link]!);
    const heights = points.map((point) => apply(toolFromLink, point)[2]);
    const [low, high] = [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
    const slices = Math.round((high - low) / SLICE_THICKNESS);
    if (slices < 3) continue;

    const triangles = lighten(mesh.positions, mesh.triangles, 0.001);
    const defaults = mujoco.mjs_getSpecDefault(world)!;
    for (const slice of indices(slices)) {
      const level = (n: number) => low + ((high - low) * n) / slices;
      const piece = mujoco.mjs_addMesh(world, defaults)!;
      const meshname = `slice${count++}`;
      mujoco.mjs_setName(piece.element, meshname);
      piece.maxhullvert = 32;
      const { uservert } = piece;
      for (const value of between(points, heights, triangles, level(slice), level(slice + 1)).flat())
        uservert.push_back(value);
      const solid = mujoco.mjs_addGeom(mujoco.mjs_getParent(element)!, defaults)!;
      Object.assign(solid, { type: mujoco.mjtGeom.mjGEOM_MESH, meshname, group: 3, density: 0, condim: 6 });
    }
    const whole = mujoco.mjs_asGeom(element)!;
    const isStandIn = indices(model.ngeom).some(
      (other) => model.geom_bodyid[other] === bodies[link] && !collides(model, other),
    );
    Object.assign(whole, { contype: 0, conaffinity: 0, group: isStandIn ? 3 : whole.group });
  }
  return count > 0;
}

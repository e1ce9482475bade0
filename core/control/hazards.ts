import type { Vec3 } from "../geometry/vector.ts";
import { CollisionChecker } from "../robot/collision.ts";
import { toolPose } from "../robot/kinematics.ts";
import type { RobotModel } from "../robot/model.ts";
import type { Hazard, HazardCheck } from "./limiter.ts";

/** The box, in the base frame, that the tool must stay in. */
export interface Workspace {
  min: Vec3;
  max: Vec3;
}

/** Less than the planner keeps, so that the guard never fights a checked path. */
const GUARD_MARGIN = 0.0003;

/** All that the arm can reach above the table, short of well behind its base, where its operator tends to be. */
export function defaultWorkspace(robot: RobotModel): Workspace {
  const { shoulder, reach } = robot;
  const stored = Object.values(robot.poses).map((pose) => toolPose(robot, pose).position[0] - 0.1 * reach);
  return {
    min: [Math.min(shoulder[0] - 0.35 * reach, ...stored), shoulder[1] - reach, 0],
    max: [shoulder[0] + reach, shoulder[1] + reach, shoulder[2] + reach],
  };
}

/** Keeps the tool in the workspace, and the arm off the table and off itself. */
export function hazardsOf(robot: RobotModel, workspace: Workspace): HazardCheck {
  const checker = new CollisionChecker(robot);
  return (position) => {
    const tool = toolPose(robot, position).position;
    const outside = Math.max(...tool.flatMap((value, k) => [workspace.min[k]! - value, value - workspace.max[k]!]));
    const hazards: Hazard[] = [...checker.contacts(position, GUARD_MARGIN)].map((contact) => ({
      reason: `The arm would touch ${contact.with}.`,
      depth: contact.depth,
    }));
    if (outside > 0) hazards.push({ reason: "The gripper is at the edge of the workspace.", depth: outside });
    return hazards[0] && { reason: hazards[0].reason, depth: hazards.reduce((sum, { depth }) => sum + depth, 0) };
  };
}

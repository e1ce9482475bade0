import { clamp } from "../geometry/vector.ts";
import { toolPose } from "../robot/kinematics.ts";
import type { RobotModel } from "../robot/model.ts";
import { CLOSE_MARGIN, type Path } from "../robot/path.ts";
import { timePath } from "../robot/trajectory.ts";
import { type Hands, StepFailure } from "./hands.ts";

const POINTS = 600;

/** A closed figure through every axis, from the home pose. It leans only the way that raises the tool. */
function figure(robot: RobotModel, size: number): Path {
  const { home } = robot.poses;
  const height = (position: number[]) => toolPose(robot, position).position[2];
  return Array.from({ length: POINTS + 1 }, (_, n) =>
    home.map((middle, axis) => {
      const { min, max } = robot.axes[axis]!;
      const phase = (2 * Math.PI * n * (3 + ((2 * axis) % 5))) / POINTS;
      const rise = height(home.with(axis, middle + 0.01)) - height(home);
      const swing = Math.abs(rise) < 3e-4 ? Math.sin(phase) : (Math.sign(rise) * (1 - Math.cos(phase))) / 3;
      return clamp(middle + swing * Math.min(size, (max - min) / 6), min, max);
    }),
  );
}

/** Keeps the arm moving above the scene until the run is cut short. It gives a rig something to record with nobody at it. */
export async function wander(hands: Hands): Promise<never> {
  const { robot } = hands.body;
  const { checker } = hands;
  const path = [0.5, 0.25, 0.1]
    .map((size) => figure(robot, size))
    .find((each) => each.every((posture) => checker.isClear(posture, 10 * CLOSE_MARGIN)));
  if (!path) throw new StepFailure("There is no room to move around the home pose.");
  await hands.travel(robot.poses.home);
  for (;;) await hands.body.follow(timePath(path, robot.axes, 0.5));
}

import { clamp } from "../geometry/vector.ts";
import { toolPose } from "../robot/kinematics.ts";
import type { RobotModel } from "../robot/model.ts";
import { CLOSE_MARGIN, type Path } from "../robot/path.ts";
import { type Trajectory, timePath } from "../robot/trajectory.ts";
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

/** A motion above the scene that ends where it began, to give a rig something to record with nobody at it. The arm goes to its start. */
export async function prepareToWander(hands: Hands): Promise<Trajectory> {
  const { body, checker } = hands;
  const isClear = async (path: Path) => {
    for (const posture of path) {
      if (!checker.isClear(posture, 10 * CLOSE_MARGIN)) return false;
      await body.breathe();
    }
    return true;
  };
  await hands.travel(body.robot.poses.home);
  for (const size of [0.5, 0.25, 0.1]) {
    const path = figure(body.robot, size);
    if (await isClear(path)) return timePath(path, body.robot.axes, 0.5);
  }
  throw new StepFailure("There is no room to move around the home pose.");
}

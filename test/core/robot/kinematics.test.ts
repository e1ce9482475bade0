import { beforeAll, expect, test } from "vitest";
import { spread } from "../../../core/geometry/linear.ts";
import { IDENTITY, turnBetween } from "../../../core/geometry/pose.ts";
import { distance, length, scale, subtract } from "../../../core/geometry/vector.ts";
import { solveAnywhere, solveNear } from "../../../core/robot/ik.ts";
import { gapOf, isGripping, openingAt, openingWithGap } from "../../../core/robot/jaws.ts";
import { jacobian, linkPoses, toolPose } from "../../../core/robot/kinematics.ts";
import { randomPostures, simulate } from "../../support/sim.ts";

let simulation;
let robot;
beforeAll(async () => {
  simulation = await simulate({ scene: "empty" });
  robot = simulation.robot;
});

const isInRange = (position) =>
  position.every((value, axis) => value >= robot.axes[axis].min && value <= robot.axes[axis].max);

test("every link is where MuJoCo puts it", () => {
  for (const posture of randomPostures(robot, 200)) {
    simulation.poseRobot(posture);
    const theirs = simulation.arrangement.links;
    linkPoses(robot, posture).forEach((ours, link) => {
      expect(
        distance(ours.position, theirs[link].position) + length(turnBetween(ours.rotation, theirs[link].rotation)),
      ).toBeLessThan(1e-9);
    });
  }
});

test("the Jacobian matches finite differences", () => {
  for (const posture of randomPostures(robot, 50)) {
    const { pose, columns } = jacobian(robot, posture, IDENTITY);
    robot.arm.forEach((axis, n) => {
      const nudged = toolPose(robot, posture.with(axis, posture[axis] + 1e-6));
      expect(distance(columns[n].linear, scale(subtract(nudged.position, pose.position), 1e6))).toBeLessThan(1e-5);
      expect(distance(columns[n].angular, scale(turnBetween(pose.rotation, nudged.rotation), 1e6))).toBeLessThan(1e-5);
    });
  }
});

test("inverse kinematics finds reachable poses within the joint limits", () => {
  const solutions = randomPostures(robot, 200).map((posture) =>
    solveAnywhere(robot, toolPose(robot, posture), robot.poses.home),
  );
  expect(solutions.filter((solution) => solution?.turnMiss < 0.02).length).toBeGreaterThanOrEqual(196);
  expect(solutions.every((solution) => !solution || (solution.miss <= 0.001 && isInRange(solution.position)))).toBe(
    true,
  );
});

test("five joints that cannot meet an orientation still meet the position", () => {
  const sideways = { position: [0.25, 0, 0.15], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
  const solution = solveNear(robot, sideways, robot.poses.home);
  expect(solution.turnMiss).toBeGreaterThan(0.5);
  expect(distance(toolPose(robot, solution.position).position, sideways.position)).toBeLessThan(0.001);
});

test("a target out of reach is reported as missed, with the joints in range", () => {
  const far = { position: [2, 0, 0.2], rotation: [0, 0, 0, 1] };
  const solution = solveNear(robot, far, robot.poses.home);
  expect(solution.miss).toBeGreaterThan(1);
  expect(isInRange(solution.position)).toBe(true);
  expect(solveAnywhere(robot, far, robot.poses.home)).toBeUndefined();
});

test("the gripper's position and gap convert both ways, and jaws held apart count as gripping", () => {
  const { gripper, poses } = robot;
  const withGap = (gap) => poses.home.with(gripper.axis, openingWithGap(gripper, gap).position);
  for (const gap of [0.005, 0.025, 0.06]) expect(gapOf(openingAt(gripper, withGap(gap)))).toBeCloseTo(gap, 6);
  expect(spread(withGap(1), withGap(2))).toBe(0);
  expect(isGripping(gripper, withGap(0.025), withGap(0.01))).toBe(true);
  expect(isGripping(gripper, withGap(0.025), withGap(0.025))).toBe(false);
});

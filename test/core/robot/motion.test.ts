import { beforeAll, expect, test } from "vitest";
import { cuboid, placed } from "../../../core/geometry/convex.ts";
import { mix, spread } from "../../../core/geometry/linear.ts";
import { CollisionChecker } from "../../../core/robot/collision.ts";
import { findPath } from "../../../core/robot/path.ts";
import { timePath } from "../../../core/robot/trajectory.ts";
import { randomPostures, simulate, upright } from "../../support/sim.ts";

let simulation;
let robot;
beforeAll(async () => {
  simulation = await simulate({ scene: "empty" });
  robot = simulation.robot;
});

function finish(search) {
  for (let step = search.next(); ; step = search.next()) if (step.done) return step.value;
}

const wall = (height) => ({
  name: "the wall",
  parts: [placed(cuboid([0.3, 0.02, height]), upright(0.3, 0, height / 2))],
});

test("the checker agrees with MuJoCo on which postures collide", () => {
  const checker = new CollisionChecker({ ...robot, workspace: undefined });
  const verdicts = randomPostures(robot, 600).map((posture) => {
    simulation.poseRobot(posture);
    const { mujoco, model, data } = simulation;
    mujoco.mj_collision(model, data);
    return { theirs: data.ncon > 0, ours: !checker.isClear(posture, 0.0005), nearly: !checker.isClear(posture, 0.003) };
  });
  expect(verdicts.filter(({ theirs }) => theirs).length).toBeGreaterThan(50);
  expect(verdicts.filter(({ theirs, nearly }) => theirs && !nearly)).toEqual([]);
  expect(verdicts.filter(({ theirs, ours }) => ours && !theirs).length).toBeLessThan(12);
});

test("the stored poses are clear", () => {
  for (const pose of Object.values(robot.poses))
    expect(new CollisionChecker(robot).deepestContact(pose, 0.002)).toBeUndefined();
});

test.each([0.2, 0.34])("a path goes round a wall %s m high, and stays clear once it is timed", (height) => {
  const checker = new CollisionChecker(robot, { obstacles: [wall(height)] });
  const [start, goal] = [-1, 1].map((side) => robot.poses.home.with(0, side));
  expect(checker.deepestContact(mix(start, goal, 0.5), 0.001)?.with).toBe("the wall");
  const { postures } = timePath(finish(findPath(robot, checker, start, goal)), robot.axes);
  expect(spread(postures[0], start) + spread(postures.at(-1), goal)).toBeLessThan(1e-9);
  expect(postures.filter((posture) => !checker.isClear(posture, 0.0005))).toEqual([]);
});

test("there is no path to a posture inside an obstacle", () => {
  const checker = new CollisionChecker(robot, { obstacles: [wall(0.3)] });
  expect(finish(findPath(robot, checker, robot.poses.home.with(0, 1), robot.poses.home))).toBeUndefined();
});

test("a timed path keeps within every axis's speed and acceleration, whatever its corners", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { period, postures } = timePath(randomPostures(robot, 2 + (seed % 4), seed), robot.axes);
    const slopes = (series) =>
      series.slice(1).map((row, n) => row.map((value, axis) => (value - series[n][axis]) / period));
    const speeds = slopes([postures[0], ...postures, postures.at(-1)]);
    const worst = (rows, limit) =>
      Math.max(...rows.flatMap((row) => row.map((value, axis) => Math.abs(value) / robot.axes[axis][limit])));
    expect(worst(speeds, "maxSpeed")).toBeLessThan(0.81);
    expect(worst(slopes(speeds), "maxAcceleration")).toBeLessThan(1);
  }
});

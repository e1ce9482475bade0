import { expect, test, vi } from "vitest";
import { spread } from "../../core/geometry/linear.ts";
import { distance, subtract } from "../../core/geometry/vector.ts";
import { toolPose } from "../../core/robot/kinematics.ts";
import { controlLine } from "../support/control-line.ts";
import { fieldData } from "../support/field-data.ts";
import { serve } from "../support/served.ts";
import { randomPostures, simulate } from "../support/sim.ts";

test("the built-in arm's gripper is within 1 mm of the maker's URDF over 1,000 poses", async () => {
  const { robot } = await simulate({ scene: "empty" });
  const theirs = await simulate({ robot: fieldData("robots/so101/so101_new_calib.urdf"), scene: "empty" });
  const frame = theirs.robot.links.findIndex(({ name }) => name === "gripper_frame_link");
  expect(robot.axes).toEqual(theirs.robot.axes);
  // Their side is MuJoCo's reading of their file, and owes nothing to our kinematics.
  const errors = randomPostures(robot, 1000).map((posture) => {
    theirs.poseRobot(posture);
    return distance(toolPose(robot, posture).position, theirs.arrangement.links[frame].position);
  });
  console.log(`Largest difference: ${(Math.max(...errors) * 1000).toFixed(4)} mm`);
  expect(Math.max(...errors)).toBeLessThan(0.001);
});

test.each(["ur5e/scene.xml", "ur5e/ur5e.xml", "xarm7/scene.xml", "xarm7/xarm7.xml"])(
  "%s can be jogged by joint and in a straight line",
  async (file) => {
    const engine = await serve("--robot", fieldData("robots", file));
    const { model } = await engine.api.robot.describe.query();
    const line = await controlLine(engine.url, (await engine.api.access.hello.query()).controlPort);
    const jog = async (input, arrived) => {
      await vi.waitUntil(arrived, { timeout: 20_000, interval: 5 }).finally(line.hold(input));
      const { time } = line.state;
      await vi.waitUntil(() => line.state.time > time + 0.6, 20_000);
    };
    try {
      for (const axis of model.axes.keys()) {
        const from = line.state.position;
        await jog(
          { mode: "joints", rates: from.map((_, each) => (each === axis ? 0.3 : 0)) },
          () => line.state.position[axis] > from[axis] + 0.08,
        );
        expect(spread(line.state.position.with(axis, from[axis]), from)).toBeLessThan(0.02);
      }
      for (const k of [0, 1, 2]) {
        const from = toolPose(model, line.state.position).position;
        const moved = () => subtract(toolPose(model, line.state.position).position, from);
        await jog(
          { mode: "tool", linear: [0, 0, 0].with(k, 1), angular: [0, 0, 0], gripper: 0 },
          () => moved()[k] > 0.05,
        );
        expect(Math.hypot(...moved().with(k, 0))).toBeLessThan(0.005);
      }
      expect(line.refusals).toEqual([]);
    } finally {
      line.close();
      await engine.close();
    }
  },
);

test.each([
  ["so101/scene.xml", 6],
  ["so101/scene_box.xml", 6],
  ["so101/so101_old_calib.urdf", 6],
  ["so101/so101_old_calib.xml", 6],
  ["unitree_go2/scene_go2.xml", 12],
  ["unitree_g1/scene_g1.xml", 29],
])("%s loads with %i axes and holds its pose", async (file, axes) => {
  const simulation = await simulate({ robot: fieldData("robots", file), scene: "empty" });
  for (let step = 0; step < 200; step++) simulation.step();
  expect(simulation.robot.axes).toHaveLength(axes);
  expect(spread(simulation.position, simulation.robot.poses.home)).toBeLessThan(0.02);
});

// The skills that are asked for by name. Each is worked out as postures first, so it can be refused before anything moves.
import { topOf } from "../geometry/box.ts";
import { fromAxes } from "../geometry/pose.ts";
import { addScaled, clamp, length, normalize, subtract, type Vec3 } from "../geometry/vector.ts";
import { nameIn } from "../planning/describe.ts";
import { POSITION_TOLERANCE, solveNear } from "../robot/ik.ts";
import { withGripperOf } from "../robot/jaws.ts";
import { jacobian, toolPose } from "../robot/kinematics.ts";
import type { RobotModel } from "../robot/model.ts";
import { findObject, type SceneGraph } from "../scene/graph.ts";
import type { SkillCall } from "./call.ts";
import { at, shifted } from "./grasp.ts";

export interface Choreography {
  /** As a step of a plan, and as the reply once it is done. */
  title: string;
  summary: string;
  postures: number[][];
}

interface Setting {
  robot: RobotModel;
  scene: SceneGraph;
  from: number[];
}

const armAt = ({ robot, from }: Setting, posture: number[]) => withGripperOf(robot, posture, from);

function swing(setting: Setting, axis: number, by: number): number[][] {
  const { robot } = setting;
  const home = toolPose(robot, robot.poses.home);
  const raised = {
    position: addScaled(home.position, [0.2, 0, 1], 0.25 * robot.reach),
    rotation: fromAxes([0, -1, 0], [1, 0, 0.4]),
  };
  const middle = armAt(setting, solveNear(robot, raised, robot.poses.home).position);
  const { min, max } = robot.axes[axis]!;
  const swings = [1, -1, 1, -1].map((side) => middle.with(axis, clamp(middle[axis]! + side * by, min, max)));
  return [middle, ...swings, armAt(setting, robot.poses.home)];
}

function nudge({ robot, from }: Setting, offset: Vec3): Choreography | string {
  const solution = solveNear(robot, shifted(toolPose(robot, from), offset), from);
  const way = [
    ["forward", "back"],
    ["left", "right"],
    ["up", "down"],
  ]
    .flatMap((words, k) =>
      offset[k] ? [`${Number((Math.abs(offset[k]) * 100).toFixed(1))} cm ${words[offset[k] > 0 ? 0 : 1]}`] : [],
    )
    .join(" and ");
  if (solution.miss > POSITION_TOLERANCE) return `I cannot reach ${way} from here.`;
  return { title: `Move ${way}`, summary: `I moved ${way}.`, postures: [solution.position] };
}

function turn({ robot, from }: Setting, part: "base" | "wrist", angle: number): Choreography | string {
  const index = part === "base" ? 0 : robot.arm.length - 1;
  const axis = robot.arm[index]!;
  const upward = jacobian(robot, from, at([0, 0, 0])).columns[index]!.angular[2];
  const value = from[axis]! + (upward < 0 ? -angle : angle);
  const what = `${part === "base" ? "" : "the wrist "}${Math.round((Math.abs(angle) * 180) / Math.PI)}° ${angle > 0 ? "left" : "right"}`;
  if (value < robot.axes[axis]!.min || value > robot.axes[axis]!.max) return `I cannot turn ${what} from here.`;
  return { title: `Turn ${what}`, summary: `I turned ${what}.`, postures: [from.with(axis, value)] };
}

function point(setting: Setting, id: string): Choreography | string {
  const { robot, scene } = setting;
  const object = findObject(scene, id);
  if (!object) return "I no longer see what I was to point at.";
  const spot = object.box.center.with(2, topOf(object.box)) as Vec3;
  const outward = subtract(spot, robot.shoulder).with(2, 0) as Vec3;
  const heading = addScaled(normalize(outward), [0, 0, -1], 2);
  const tip = at(robot.gripper?.tip ?? [0, 0, 0]);
  const away = Math.max(0.06, length(outward) - 0.6 * robot.reach);
  const target = {
    position: addScaled(spot, normalize(heading), -away),
    rotation: fromAxes([outward[1], -outward[0], 0], heading),
  };
  const solution = solveNear(robot, target, armAt(setting, robot.poses.home), tip);
  const name = nameIn(scene, id);
  if (solution.miss > 0.02) return `I cannot reach to point at ${name}.`;
  return { title: `Point at ${name}`, summary: `That is ${name}.`, postures: [solution.position] };
}

/** The postures that a skill goes through, or the reason why it cannot be done. */
export function choreograph(call: SkillCall, setting: Setting): Choreography | string {
  const { robot, from } = setting;
  switch (call.skill) {
    case "home":
      return { title: "Go home", summary: "I am at the home pose.", postures: [armAt(setting, robot.poses.home)] };
    case "rest":
      return { title: "Go to rest", summary: "I am at rest.", postures: [armAt(setting, robot.poses.rest)] };
    case "wave":
      return { title: "Wave", summary: "Hello!", postures: swing(setting, robot.arm[0]!, 0.3) };
    case "nod":
      return { title: "Nod", summary: "I nodded.", postures: swing(setting, robot.arm.at(-2) ?? robot.arm[0]!, 0.3) };
    case "open":
    case "close": {
      if (!robot.gripper) return "This robot has no gripper.";
      const { openings, axis } = robot.gripper;
      const postures = [from.with(axis, openings.at(call.skill === "open" ? -1 : 0)!.position)];
      return call.skill === "open"
        ? { title: "Open the gripper", summary: "The gripper is open.", postures }
        : { title: "Close the gripper", summary: "The gripper is closed.", postures };
    }
    case "nudge":
      return nudge(setting, call.offset);
    case "turn":
      return turn(setting, call.part, call.angle);
    case "point":
      return point(setting, call.object);
  }
}

import { aboutAxis, apply, compose, type Pose, rotate } from "../geometry/pose.ts";
import { cross, scale, subtract, type Vec3 } from "../geometry/vector.ts";
import type { Joint, Manipulator, Mechanism } from "./model.ts";

function motionOf(joint: Joint, position: number[]): Pose {
  const value = joint.offset + joint.gain * (position[joint.axis] ?? 0);
  if (joint.type === "slide") return { position: scale(joint.direction, value), rotation: [0, 0, 0, 1] };
  const rotation = aboutAxis(joint.direction, value);
  return { position: subtract(joint.anchor, rotate(rotation, joint.anchor)), rotation };
}

type JointVisitor = (joint: Joint, baseFromJoint: Pose, link: number) => void;

/** Each link's pose in the base frame. */
export function linkPoses(robot: Mechanism, position: number[], visit?: JointVisitor): Pose[] {
  const poses: Pose[] = [];
  for (const link of robot.links) {
    const parent = poses[link.parent];
    let pose = parent ? compose(parent, link.parentFromLink) : link.parentFromLink;
    for (const joint of link.joints) {
      visit?.(joint, pose, poses.length);
      pose = compose(pose, motionOf(joint, position));
    }
    poses.push(pose);
  }
  return poses;
}

export const toolPose = (robot: Manipulator, position: number[]): Pose =>
  compose(linkPoses(robot, position)[robot.tool.link]!, robot.tool.linkFromTool);

/** A link and those between it and the base, nearest first. */
export const ancestry = (robot: Mechanism, link: number): number[] =>
  link < 0 ? [] : [link, ...ancestry(robot, robot.links[link]!.parent)];

/** How a frame moves per unit of one axis. */
export interface Twist {
  linear: Vec3;
  angular: Vec3;
}

/** The pose of a frame fixed to the tool, and its Jacobian: one twist for each of the arm's axes. */
export function jacobian(robot: Manipulator, position: number[], toolFromEnd: Pose): { pose: Pose; columns: Twist[] } {
  const joints = new Map<number, [Joint, Pose]>();
  const poses = linkPoses(robot, position, (joint, frame) => {
    if (!joints.has(joint.axis)) joints.set(joint.axis, [joint, frame]);
  });
  const pose = compose(compose(poses[robot.tool.link]!, robot.tool.linkFromTool), toolFromEnd);
  const columns = robot.arm.map((axis): Twist => {
    const [joint, frame] = joints.get(axis)!;
    const direction = scale(rotate(frame.rotation, joint.direction), joint.gain);
    if (joint.type === "slide") return { linear: direction, angular: [0, 0, 0] };
    return { linear: cross(direction, subtract(pose.position, apply(frame, joint.anchor))), angular: direction };
  });
  return { pose, columns };
}

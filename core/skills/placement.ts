// Where the gripper must go to set a held thing down and get clear. Geometry only: nothing moves here.
import { bottomOf, type UprightBox } from "../geometry/box.ts";
import { cuboid, furthest, placed } from "../geometry/convex.ts";
import { spread } from "../geometry/linear.ts";
import { compose, rotate } from "../geometry/pose.ts";
import { clamp, scale } from "../geometry/vector.ts";
import type { PlaceAction } from "../planning/action.ts";
import { PREPOSITIONS } from "../planning/describe.ts";
import { CollisionChecker, type Surroundings } from "../robot/collision.ts";
import { POSITION_TOLERANCE, solveNear } from "../robot/ik.ts";
import { openingWithGap } from "../robot/jaws.ts";
import { toolPose } from "../robot/kinematics.ts";
import type { RobotModel } from "../robot/model.ts";
import { CLOSE_MARGIN, type Path, straightLine } from "../robot/path.ts";
import { findObject, nameOf, type SceneGraph, type SceneObject } from "../scene/graph.ts";
import { at, type Grip, HOVER, shifted } from "./grasp.ts";
import { obstaclesIn, poseOf } from "./obstacles.ts";
import { spotsFor } from "./spots.ts";

export interface Placement {
  /** Where the thing will stand. */
  box: UprightBox;
  descent: Path;
  /** Opens the jaws and eases them off the thing. */
  release: Path;
  retreat: Path;
}

/** The height from which a thing is let go. */
const DROP = 0.0015;
const SPOTS_TO_TRY = 24;
/** How far the jaws open beyond the thing, and how far the hand backs a fixed jaw off it. */
const RELEASE_ROOM = 0.006;
const BACK_OFF = 0.002;
/** A thing let go at more than this tilt, in radians, may not settle where it was meant to. */
const TILTS = { pile: 0.3, ground: 0.6 };

export const loadOf = (grip: Grip): Surroundings["load"] => ({
  shape: cuboid(grip.size),
  toolFromLoad: grip.toolFromObject,
});

/** The arm's postures for holding the thing just over a spot, turned each way that leaves it square to the spot. */
function holds(robot: RobotModel, grip: Grip, box: UprightBox, from: number[]) {
  const seed = robot.poses.home.with(robot.gripper!.axis, from[robot.gripper!.axis]!);
  const isSquare = Math.abs(box.size[0] - box.size[1]) < 0.004;
  return (isSquare ? [0, 1, 2, 3] : [0, 2])
    .map((quarter) => {
      const yaw = box.yaw + (quarter * Math.PI) / 2;
      const level = solveNear(robot, shifted(poseOf({ ...box, yaw }), [0, 0, DROP]), seed, grip.toolFromObject);
      // If the thing hangs tilted, its lowest corner is what must clear the support.
      const dip = bottomOf(box) + DROP - furthest(placed(cuboid(box.size), level.pose), [0, 0, -1])[2];
      const isNear = level.miss <= POSITION_TOLERANCE;
      const solution =
        isNear && dip > 1e-4
          ? solveNear(robot, shifted(level.pose, [0, 0, dip]), level.position, grip.toolFromObject)
          : level;
      const tilt = Math.acos(clamp(rotate(solution.pose.rotation, [0, 0, 1])[2], -1, 1));
      // Spots leave room for the fingers across their yaw.
      const [x, y] = rotate(toolPose(robot, solution.position).rotation, [1, 0, 0]);
      const alongArm = Math.abs(x * Math.cos(box.yaw) + y * Math.sin(box.yaw));
      return {
        solution,
        tilt,
        cost: 4 * tilt + level.turnMiss + 0.3 * alongArm + 0.1 * spread(solution.position, from),
      };
    })
    .filter(({ solution }) => solution.miss <= POSITION_TOLERANCE)
    .sort((a, b) => a.cost - b.cost);
}

function placementAt(
  robot: RobotModel,
  scene: SceneGraph,
  grip: Grip,
  box: UprightBox,
  from: number[],
  mostTilt: number,
) {
  const gripper = robot.gripper!;
  const obstacles = obstaclesIn(scene);
  const [closed, open] = [openingWithGap(gripper, grip.width), openingWithGap(gripper, grip.width + RELEASE_ROOM)];
  // The jaws are told to close further than the thing lets them, so they are checked where they really are.
  const laden = new CollisionChecker(robot, { obstacles, load: loadOf(grip) });
  const empty = new CollisionChecker(robot, { obstacles });
  const guardsView = new CollisionChecker(robot);
  const backOff = clamp(open.low + open.high - closed.low - closed.high, -2 * BACK_OFF, 2 * BACK_OFF) / -2;
  for (const { solution, tilt } of holds(robot, grip, box, from)) {
    const opened = solution.position.with(gripper.axis, open.position);
    if (tilt > mostTilt || !empty.isClear(opened, CLOSE_MARGIN) || !guardsView.isClear(solution.position, CLOSE_MARGIN))
      continue;
    const ascent = straightLine(robot, solution.position, shifted(solution.pose, [0, 0, HOVER]), grip.toolFromObject);
    if (!ascent?.every((posture) => laden.isClear(posture.with(gripper.axis, closed.position), CLOSE_MARGIN))) continue;
    const tool = toolPose(robot, opened);
    const eased = solveNear(robot, shifted(tool, scale(rotate(tool.rotation, [1, 0, 0]), backOff)), opened).position;
    const tip = at(gripper.tip);
    const retreat = straightLine(robot, eased, shifted(compose(toolPose(robot, eased), tip), [0, 0, HOVER]), tip);
    if (!retreat?.every((posture) => empty.isClear(posture, CLOSE_MARGIN))) continue;
    return { box, descent: ascent.toReversed(), release: [solution.position, opened, eased], retreat };
  }
  return undefined;
}

/** A placement, or the reason why there is none. */
export function planPlacement(
  robot: RobotModel,
  scene: SceneGraph,
  object: SceneObject,
  action: PlaceAction,
  grip: Grip,
  from: number[],
): Placement | string {
  let tried = 0;
  for (const box of spotsFor(robot, scene, { ...object, box: { ...object.box, size: grip.size } }, action)) {
    const placement = placementAt(robot, scene, grip, box, from, bottomOf(box) > 0.01 ? TILTS.pile : TILTS.ground);
    if (placement) return placement;
    if (++tried === SPOTS_TO_TRY) break;
  }
  const [predicate, id] = action.relations.at(-1)!;
  const where = action.at ? "there" : `${PREPOSITIONS[predicate]} ${nameOf(findObject(scene, id)!)}`;
  return tried === 0
    ? `There is no room for ${nameOf(object)} ${where}.`
    : `I cannot reach to put ${nameOf(object)} ${where}.`;
}

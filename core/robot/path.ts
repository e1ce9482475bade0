import { mix, spread } from "../geometry/linear.ts";
import { compose, IDENTITY, type Pose, slerp } from "../geometry/pose.ts";
import { add, addScaled, distance, normalize, subtract, type Vec3 } from "../geometry/vector.ts";
import { seededRandom } from "../random.ts";
import type { CollisionChecker } from "./collision.ts";
import { POSITION_TOLERANCE, solveNear } from "./ik.ts";
import { toolPose } from "./kinematics.ts";
import type { Manipulator } from "./model.ts";

/** Postures joined by straight lines in joint space. */
export type Path = number[][];

/** The air kept around the robot on its way between places. */
const TRANSIT_MARGIN = 0.008;
/** The air that is enough close to a thing that is being handled. */
export const CLOSE_MARGIN = 0.0005;
/** The most that any part of the arm moves between two collision checks. */
const CHECK_SPACING = 0.008;
const SEARCH_ROUNDS = 1500;

/** Moves a frame on the tool along a straight line. Undefined if the arm cannot follow it all the way. */
export function straightLine(
  robot: Manipulator,
  start: number[],
  target: Pose,
  toolFromEnd = IDENTITY,
): Path | undefined {
  const from = compose(toolPose(robot, start), toolFromEnd);
  const steps = Math.max(1, Math.ceil(distance(from.position, target.position) / CHECK_SPACING));
  const path = [start];
  for (let step = 1; step <= steps; step++) {
    const position = addScaled(from.position, subtract(target.position, from.position), step / steps);
    const rotation = slerp(from.rotation, target.rotation, step / steps);
    const solution = solveNear(robot, { position, rotation }, path.at(-1)!, toolFromEnd);
    if (solution.miss > POSITION_TOLERANCE || spread(solution.position, path.at(-1)!) > 0.5) return undefined;
    path.push(solution.position);
  }
  return path;
}

type EdgeTest = (a: number[], b: number[]) => boolean;

/** Cuts each corner where that is safe (Chaikin), so that the arm sweeps through instead of stopping. */
function roundCorners(path: Path, isOpen: EdgeTest): Path {
  return path.flatMap((corner, i) => {
    const [before, after] = [path[i - 1], path[i + 1]];
    if (!before || !after) return [corner];
    const cuts = [0.3, 0.1].map((part) => [mix(corner, before, part), mix(corner, after, part)] as const);
    return cuts.find(([a, b]) => isOpen(a, b)) ?? [corner];
  });
}

function shorten(path: Path, isOpen: EdgeTest): Path {
  const kept = [path[0]!];
  for (let at = 0; at < path.length - 1; ) {
    at = path.findLastIndex((posture, i) => i === at + 1 || (i > at && isOpen(path[at]!, posture)));
    kept.push(path[at]!);
  }
  return kept;
}

/** RRT-Connect. It yields after each round, so that the caller can keep its event loop free. */
function* search(
  robot: Manipulator,
  start: number[],
  goal: number[],
  isOpen: EdgeTest,
): Generator<void, Path | undefined> {
  type Node = { posture: number[]; parent?: Node };
  const random = seededRandom(1);
  const trees: Node[][] = [[{ posture: start }], [{ posture: goal }]];
  const branch = (node: Node | undefined): Path => (node ? [...branch(node.parent), node.posture] : []);
  const grow = (tree: Node[], toward: number[], stride: number) => {
    const parent = tree.reduce((a, b) => (spread(a.posture, toward) <= spread(b.posture, toward) ? a : b));
    const posture = mix(parent.posture, toward, Math.min(1, stride / spread(parent.posture, toward)));
    return isOpen(parent.posture, posture) ? tree[tree.push({ posture, parent }) - 1] : undefined;
  };
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const sample = mix(start, goal, random(0, 1));
    for (const axis of robot.arm) {
      const { min, max } = robot.axes[axis]!;
      sample[axis] = random(Math.max(min, sample[axis]! - 1.5), Math.min(max, sample[axis]! + 1.5));
    }
    const grown = grow(trees[round % 2]!, sample, 0.3);
    const met = grown && grow(trees[1 - (round % 2)]!, grown.posture, Infinity);
    if (met) {
      const path = [...branch(grown), ...branch(met.parent).reverse()];
      return round % 2 === 0 ? path : path.reverse();
    }
    yield;
  }
  return undefined;
}

/** An arm that was left touching something first moves a little way straight off it: up, or else up and inward or forward. */
function liftClear(robot: Manipulator, checker: CollisionChecker, start: number[]): Path | undefined {
  const { position, rotation } = toolPose(robot, start);
  const inward = normalize(subtract(robot.shoulder, position).with(2, 0) as Vec3);
  const touching = [...checker.contacts(start, CLOSE_MARGIN)].map((contact) => contact.with);
  const touchesNothingNew = (posture: number[]) =>
    [...checker.contacts(posture, CLOSE_MARGIN)].every((contact) => touching.includes(contact.with));
  const ways: Vec3[] = [[0, 0, 1], add(inward, [0, 0, 1]), [1, 0, 1], subtract([0, 0, 1], inward)];
  for (const way of ways) {
    for (const span of [0.015, 0.04]) {
      const line = straightLine(robot, start, { position: addScaled(position, way, span), rotation });
      if (line?.every(touchesNothingNew) && checker.isClear(line.at(-1)!, CLOSE_MARGIN)) return line;
    }
  }
  return undefined;
}

/** A collision-free path: straight if it can be, else up and over, else found by search. */
export function* findPath(
  robot: Manipulator,
  checker: CollisionChecker,
  start: number[],
  goal: number[],
): Generator<void, Path | undefined> {
  if (!checker.isClear(goal, CLOSE_MARGIN)) return undefined;
  if (!checker.isClear(start, CLOSE_MARGIN)) {
    const lift = liftClear(robot, checker, start);
    const onward = lift && (yield* findPath(robot, checker, lift.at(-1)!, goal));
    return onward && [...lift, ...onward];
  }
  // Either end may lie close to something, so the margin grows with the distance from the ends.
  const isClear = (posture: number[]) => {
    const fromEnds = Math.min(spread(posture, start), spread(posture, goal)) * robot.reach;
    return checker.isClear(posture, Math.min(TRANSIT_MARGIN, CLOSE_MARGIN + 0.05 * fromEnds));
  };
  const isOpen: EdgeTest = (a, b) => {
    const checks = Math.ceil((spread(a, b) * robot.reach) / CHECK_SPACING);
    for (let check = checks; check > 0; check--) if (!isClear(mix(a, b, check / checks))) return false;
    return true;
  };
  if (isOpen(start, goal)) return [start, goal];

  const raised = (posture: number[], by: number) => {
    const { position, rotation } = toolPose(robot, posture);
    return solveNear(robot, { position: addScaled(position, [0, 0, 1], by), rotation }, posture).position;
  };
  let path: Path | undefined;
  for (const height of [0.03, 0.06, 0.1]) {
    yield;
    const over = [start, raised(start, height), raised(goal, height), goal];
    if (over.every((posture, i) => i === 0 || isOpen(over[i - 1]!, posture))) path = over;
    if (path) break;
  }
  path ??= yield* search(robot, start, goal, isOpen);
  if (!path) return undefined;
  path = shorten(path, isOpen);
  for (let pass = 0; pass < 3; pass++) {
    yield;
    path = roundCorners(path, isOpen);
  }
  return path;
}

import { solveSymmetric } from "../geometry/linear.ts";
import { IDENTITY, type Pose, turnBetween } from "../geometry/pose.ts";
import { clamp, dot, length, subtract } from "../geometry/vector.ts";
import { jacobian, type Twist } from "./kinematics.ts";
import type { Manipulator } from "./model.ts";

export interface Solution {
  position: number[];
  /** The pose reached. */
  pose: Pose;
  /** Metres and radians short of the target. */
  miss: number;
  turnMiss: number;
}

/** How near a solution's position must be to count as there. */
export const POSITION_TOLERANCE = 0.001;
/** Solutions keep this far from a joint limit, so that servo error never presses on the end stop. */
const LIMIT_MARGIN = 0.005;

/**
 * The change of the arm's axes that best gives a wanted twist, by damped least squares. `turnWeight` is how many
 * metres of error weigh as much as one radian. An axis that would pass its limit stops there, and the rest make up for it.
 */
export function jointStep(
  robot: Manipulator,
  position: number[],
  columns: Twist[],
  wanted: Twist,
  turnWeight: number,
  damping: number,
): number[] {
  const inner = (a: Twist, b: Twist) => dot(a.linear, b.linear) + turnWeight ** 2 * dot(a.angular, b.angular);
  const matrix = columns.map((a, i) => columns.map((b, j) => inner(a, b) + (i === j ? damping ** 2 : 0)));
  const rhs = columns.map((column) => inner(column, wanted));
  const next = position.slice();
  for (let round = 0; round < robot.arm.length; round++) {
    const step = solveSymmetric(matrix, rhs) ?? rhs.map(() => 0);
    let pinned = false;
    robot.arm.forEach((axis, i) => {
      const { min, max } = robot.axes[axis]!;
      const from = position[axis]!;
      next[axis] = clamp(from + step[i]!, Math.min(from, min + LIMIT_MARGIN), Math.max(from, max - LIMIT_MARGIN));
      if (pinned || Math.abs(next[axis] - from - step[i]!) < 1e-6) return;
      // A stiff spring to the limit takes the axis out of the problem without changing the matrix's shape.
      matrix[i]![i]! += 1e6;
      rhs[i]! += 1e6 * (next[axis] - from);
      pinned = true;
    });
    if (!pinned) break;
  }
  return next;
}

/**
 * Moves the arm from `seed` so that a frame on the tool comes to the target. Position comes first; orientation is met
 * as nearly as the joints then allow, which is what an arm with five joints needs.
 */
export function solveNear(robot: Manipulator, target: Pose, seed: number[], toolFromEnd = IDENTITY): Solution {
  const evaluate = (position: number[]) => {
    const { pose, columns } = jacobian(robot, position, toolFromEnd);
    const error = {
      linear: subtract(target.position, pose.position),
      angular: turnBetween(pose.rotation, target.rotation),
    };
    return { position, pose, columns, error, miss: length(error.linear), turnMiss: length(error.angular) };
  };
  let best = evaluate(seed);
  // The first pass finds the posture; the second gives up orientation for the last millimetres.
  for (const turnWeight of [0.15 * robot.reach, 0.008 * robot.reach]) {
    const cost = ({ miss, turnMiss }: Solution) => Math.hypot(miss, turnWeight * turnMiss);
    let damping = Math.max(1e-4, cost(best) / 2);
    for (let round = 0; round < 40 && (best.miss > 1e-5 || best.turnMiss > 1e-3); round++) {
      const tried = evaluate(jointStep(robot, best.position, best.columns, best.error, turnWeight, damping));
      const gain = cost(best) - cost(tried);
      if (gain > 0) best = tried;
      if (Math.abs(gain) < 1e-3 * cost(best)) break;
      damping *= gain > 0 ? 0.4 : 4;
    }
  }
  return { position: best.position, pose: best.pose, miss: best.miss, turnMiss: best.turnMiss };
}

/** Postures spread evenly through the arm's range (a Kronecker sequence), starting from the given one. */
export function* postures(robot: Manipulator, first: number[], count: number): Generator<number[]> {
  yield first;
  for (let n = 1; n < count; n++) {
    const position = first.slice();
    robot.arm.forEach((axis, i) => {
      const { min, max } = robot.axes[axis]!;
      const [low, high] = [Math.max(min, -Math.PI), Math.min(max, Math.PI)];
      position[axis] = low + (high - low) * ((0.5 + n * Math.sqrt([2, 3, 5, 7, 11, 13, 17, 19][i % 8]!)) % 1);
    });
    yield position;
  }
}

/** Like `solveNear`, but starts again from other postures until one reaches the target and is `allowed`. */
export function solveAnywhere(
  robot: Manipulator,
  target: Pose,
  seed: number[],
  allowed: (position: number[]) => boolean = () => true,
): Solution | undefined {
  let best: Solution | undefined;
  for (const start of postures(robot, seed, 40)) {
    const solution = solveNear(robot, target, start);
    if (solution.miss > POSITION_TOLERANCE || solution.turnMiss > (best?.turnMiss ?? Math.PI) - 0.01) continue;
    if (allowed(solution.position)) best = solution;
    if (best && best.turnMiss < 0.01) break;
  }
  return best;
}

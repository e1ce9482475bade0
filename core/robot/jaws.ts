import { clamp, type Vec3 } from "../geometry/vector.ts";
import type { Gripper, JawOpening, Mechanism } from "./model.ts";

export const gapOf = (opening: JawOpening): number => opening.high - opening.low;

export const widestGap = (gripper: Gripper): number => gapOf(gripper.openings.at(-1)!);

/** Interpolates the table of openings by any measure that rises or falls steadily along it. */
function openingWhere(gripper: Gripper, measure: (opening: JawOpening) => number, value: number): JawOpening {
  const { openings } = gripper;
  const direction = Math.sign(measure(openings.at(-1)!) - measure(openings[0]!));
  const past = openings.findIndex((opening, i) => i > 0 && (measure(opening) - value) * direction >= 0);
  const [a, b] = [openings.at(past - 1)!, openings.at(past)!];
  const t = clamp((value - measure(a)) / (measure(b) - measure(a)), 0, 1);
  const blend = (key: keyof JawOpening) => a[key] + (b[key] - a[key]) * t;
  return { position: blend("position"), low: blend("low"), high: blend("high") };
}

export const openingWithGap = (gripper: Gripper, gap: number) => openingWhere(gripper, gapOf, gap);

export const openingAt = (gripper: Gripper, position: number[]) =>
  openingWhere(gripper, (opening) => opening.position, position[gripper.axis]!);

/** The point midway between the jaws, `depth` behind the fingertips, in the tool frame. */
export const pinchPoint = (gripper: Gripper, opening: JawOpening, depth: number): Vec3 => [
  (opening.low + opening.high) / 2,
  gripper.tip[1],
  gripper.tip[2] - depth,
];

/** +1 if the gripper opens as its axis rises, else -1. */
export const openingDirection = ({ openings }: Gripper): number =>
  Math.sign(openings.at(-1)!.position - openings[0]!.position);

/** Whether something keeps the jaws from closing as far as they were told to. */
export function isGripping(gripper: Gripper, measured: number[], sent: number[]): boolean {
  const gap = gapOf(openingAt(gripper, measured));
  return gap > 0.004 && gap - gapOf(openingAt(gripper, sent)) > 0.002;
}

/** A posture for the arm, with every gripper as it is in `other`. */
export function withGripperOf(robot: Mechanism, posture: number[], other: number[]): number[] {
  const axes = robot.groups.flatMap((group) => (group.kind === "gripper" ? group.axes : []));
  return posture.map((value, axis) => (axes.includes(axis) ? other[axis]! : value));
}

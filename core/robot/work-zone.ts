import type { Vec2 } from "../geometry/vector.ts";
import type { Manipulator } from "./model.ts";

/** The fan of table in front of an arm where it works best with the gripper pointing down. */
export interface WorkZone {
  center: Vec2;
  near: number;
  far: number;
  /** Radians to each side of straight ahead. */
  sweep: number;
}

export function workZoneOf({ shoulder, reach }: Manipulator): WorkZone {
  const middle = 0.43 * reach;
  // A longer arm keeps a zone of the same size, further out, so that one camera still covers it.
  const halfDepth = Math.min(0.05, 0.11 * reach);
  return {
    center: [shoulder[0], shoulder[1]],
    near: middle - halfDepth,
    far: middle + halfDepth,
    sweep: Math.min(1.45, 0.29 / middle),
  };
}

export const pointInZone = ({ center }: WorkZone, radius: number, bearing: number): Vec2 => [
  center[0] + radius * Math.cos(bearing),
  center[1] + radius * Math.sin(bearing),
];

import type { RecordedRobot } from "../../recording/take.ts";

export interface Joint {
  name: string;
  unit: string;
  /** From the recorded unit to the dataset's. */
  convert(value: number): number;
}

/** The maker's "old_calib" model is left out: its zeros are not the middle of each range, as LeRobot's are. */
const isSo101 = (robot: RecordedRobot) => /^so[-_ ]?101(_new_calib)?$/i.test(robot.name);

export const robotType = (robot: RecordedRobot): string => (isSo101(robot) ? "so_follower" : robot.name);

/** An SO-101 as LeRobot's own driver reports it. Other robots have no such custom, and stay in SI units. */
export function jointsOf(robot: RecordedRobot): Joint[] {
  const gripperAxes = robot.groups.filter(({ kind }) => kind === "gripper").flatMap(({ axes }) => axes);
  return robot.axes.map(({ name: axis, unit, min, max }, i) => {
    const name = `${axis}.${unit.endsWith("/s") ? "vel" : "pos"}`;
    if (!isSo101(robot)) return { name, unit, convert: (value) => value };
    if (!gripperAxes.includes(i)) return { name, unit: "deg", convert: (value) => (value * 180) / Math.PI };
    return { name, unit: "percent", convert: (value) => 100 * Math.min(1, Math.max(0, (value - min) / (max - min))) };
  });
}

import type { Unsubscribe } from "../time.ts";

/** One commanded degree of freedom. Arrays of positions, velocities and goals follow the order of a robot's axes. */
export interface Axis {
  name: string;
  /** Wheels and legs are commanded by velocity, so for their axes `min` and `max` bound a velocity. */
  unit: "rad" | "m" | "rad/s" | "m/s";
  min: number;
  max: number;
  /** Units per second. */
  maxSpeed: number;
  /** Units per second squared. Also the rate at which a stop brakes. */
  maxAcceleration: number;
}

/** On a stop an arm brakes and holds, a gripper keeps its goal, and a base or legs go to zero velocity. */
export type GroupKind = "arm" | "gripper" | "base" | "legs";

export interface Group {
  name: string;
  kind: GroupKind;
  /** Indices into the robot's axes. */
  axes: number[];
}

/** The robot at one control tick. */
export interface RobotSample {
  /** When `position` was measured, on the shared clock. */
  time: number;
  position: number[];
  /** What the source in control asked for. */
  asked: number[];
  /** What the guard let through to the driver. */
  sent: number[];
}

/** A robot as something to record. */
export interface SampledRobot {
  /** The model's name, as in `so101`. */
  readonly name: string;
  readonly axes: Axis[];
  readonly groups: Group[];
  /** About 200 a second, in time order. After a stall of this process they arrive late but complete. */
  onSample(listener: (sample: RobotSample) => void): Unsubscribe;
}

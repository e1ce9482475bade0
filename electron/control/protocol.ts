import type { ControlStatus, MotionEnd } from "../../core/control/controller.ts";
import type { Source } from "../../core/control/guard.ts";
import type { RobotSample } from "../../core/robot/axes.ts";
import type { RobotModel } from "../../core/robot/model.ts";
import type { Trajectory } from "../../core/robot/trajectory.ts";
import type { Admission } from "../api/gate.ts";

export interface ControlSetup {
  robot: RobotModel;
  /** Where the robot's driver connects. */
  address: string;
  /** After a restart: the speed scale and gripper goals to carry on with, and why the stop is latched. */
  resume?: { speed: number; sent: number[]; stop: string };
}

/** What the main process can ask of the control process. */
export interface ControlCalls {
  start(setup: ControlSetup): Promise<void>;
  /** Opens the control socket, or updates who may use it. Returns its port. */
  admit(admission: Admission, port: number): Promise<number>;
  claim(source: Source): string | undefined;
  release(id: string): void;
  follow(id: string, trajectory: Trajectory): Promise<MotionEnd>;
  stop(reason: string): void;
  clearStop(): void;
  setSpeed(speed: number): void;
}

export interface ControlEvents {
  report(samples: RobotSample[], status: ControlStatus): void;
}

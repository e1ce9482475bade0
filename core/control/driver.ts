export interface Reading {
  /** When it was measured, on the shared clock. */
  time: number;
  position: number[];
}

/** The link to one robot, real or simulated. Only the controller holds one, and only the guard's output is written. */
export interface RobotDriver {
  /** How the operator knows the device: "the simulator". */
  readonly name: string;
  /** Seconds without a reading after which the link counts as lost. */
  readonly silenceLimit: number;
  /** The newest reading. It never waits. */
  read(): Reading;
  /** One goal for each axis: a position, or a velocity for wheels and legs. It never waits. */
  write(goal: number[]): void;
}

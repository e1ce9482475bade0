import type { Vec3 } from "../geometry/vector.ts";

/** A motion asked for by name, with no goal to plan for. */
export type SkillCall =
  | { skill: "home" | "rest" | "wave" | "nod" | "open" | "close" }
  /** Moves the gripper by an offset in the base frame, in metres. */
  | { skill: "nudge"; offset: Vec3 }
  /** Turns the whole arm or only the wrist, in radians; positive is to the left (anticlockwise from above). */
  | { skill: "turn"; part: "base" | "wrist"; angle: number }
  | { skill: "point"; object: string };

import { z } from "zod";

// JSON has no NaN or infinity: both arrive as null. They are let through here so that the guard can name their source.
const value = z
  .number()
  .nullable()
  .transform((number) => number ?? Number.NaN);
const vector = z.tuple([value, value, value]);
const values = z.array(value).max(200);

/** What a source asks of the robot until its next message. Rates run from -1 to 1; a positive `gripper` opens. */
export const motionInput = z.discriminatedUnion("mode", [
  z.object({ mode: z.literal("joints"), rates: values }),
  /** Rates along and about the base frame's axes. */
  z.object({ mode: z.literal("tool"), linear: vector, angular: vector, gripper: value }),
  /** A point in the base frame for the tool to go to. */
  z.object({ mode: z.literal("drag"), point: vector, gripper: value }),
  /** A goal for every axis, in radians and metres. */
  z.object({ mode: z.literal("goal"), position: values }),
]);

export type MotionInput = z.output<typeof motionInput>;

/** Seconds without a message after which a teleoperated robot brakes. With braking, motion ends inside 200 ms. */
export const TELEOP_DEAD_MAN = 0.11;

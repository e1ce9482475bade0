// What a take's log holds, by topic. Times are seconds since the take started.
import { z } from "zod";
import { pictureSchema } from "./picture.ts";

export const ROBOT_STREAM = "robot";
export const cameraStream = (name: string) => `camera/${name}`;
export const signalStream = (name: string) => `signal/${name}`;

const numbers = z.array(z.number());

export const MESSAGES = {
  /** One for each tick of the grid, and so for each frame of every video. */
  "/frames": z.object({
    index: z.int(),
    time: z.number(),
    /** By the header's columns. */
    values: z.record(z.string(), z.unknown()),
    /** For each stream, when what this tick shows was really captured. */
    captured: z.record(z.string(), z.number()),
    /** The streams that had nothing new for this tick. */
    repeated: z.array(z.string()),
    /** By colour video. */
    pictures: z.record(z.string(), pictureSchema).optional(),
  }),
  /** Every sample, at the robot's own rate. */
  "/robot": z.object({ time: z.number(), position: numbers, asked: numbers, sent: numbers }),
  "/events": z.looseObject({ time: z.number(), kind: z.string() }),
  /** How often each level of red, green and blue occurs in a sample of the pixels of frames `from` up to `to`. */
  "/colors": z.object({ video: z.string(), from: z.int(), to: z.int(), histograms: z.array(numbers) }),
  /** Every sample of each further signal, at its own rate. */
  "/signals": z.object({ signal: z.string(), time: z.number(), values: numbers }),
};

export type Topic = keyof typeof MESSAGES;
export type Message<T extends Topic> = z.infer<(typeof MESSAGES)[T]>;
export type Row = Message<"/frames">;

/** Something that happened during a take, such as a step of a plan. Any further fields must be JSON. */
export type TakeEvent = { kind: string; [field: string]: unknown };

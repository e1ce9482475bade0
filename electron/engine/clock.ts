import { setTimeout } from "node:timers/promises";
import type { Clock } from "../../core/time.ts";

/** `process.hrtime` has one origin for every process on a machine, so their times can be compared. */
export const systemClock: Clock = {
  now: () => Number(process.hrtime.bigint()) / 1e9,
  sleep: (seconds) => setTimeout(seconds * 1000),
};

import type { Span } from "./edits.ts";
import { keptFrames, type ListedTake } from "./listing.ts";
import type { Motion } from "./motion.ts";

const POSES = 32;
const BINS = 40;

/** All that coverage needs of a take: poses spread evenly over its kept frames, from the first. */
export interface Digest {
  axes: Motion["axes"];
  poses: number[][];
}

export function digestOf({ axes, state }: Motion, { from, to }: Span): Digest {
  const frames = Array.from({ length: POSES }, (_, i) => from + Math.round((i * (to - from - 1)) / (POSES - 1)));
  const poses = frames.flatMap((frame) => (state[frame]?.every(Number.isFinite) ? [state[frame]] : []));
  return { axes, poses: poses.map((pose) => pose.map((value) => Number(value.toPrecision(5)))) };
}

/** Equal bins from `min` to `max`. */
export interface Histogram {
  min: number;
  max: number;
  counts: number[];
}

function histogramOf(each: (add: (value: number, weight: number) => void) => void): Histogram {
  let [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  each((value) => {
    min = Math.min(min, value);
    max = Math.max(max, value);
  });
  const counts = new Array<number>(BINS).fill(0);
  if (min > max) return { min: 0, max: 0, counts };
  each((value, weight) => {
    counts[Math.min(BINS - 1, Math.floor(((value - min) / (max - min || 1)) * BINS))]! += weight;
  });
  return { min, max, counts };
}

export interface Coverage {
  /** Most takes first. */
  tasks: { task: string; takes: number; seconds: number }[];
  /** Takes by their length in seconds. */
  lengths: Histogram;
  /** One for each set of axes in the collection. A joint's histogram counts seconds. */
  robots: { joints: (Motion["axes"][number] & Histogram)[]; starts: { take: string; pose: number[] }[] }[];
  /** Takes that have not been read yet, and are missing from `robots`. */
  pending: number;
}

export function coverageOf(takes: ListedTake[], digestFor: (take: ListedTake) => Digest | undefined): Coverage {
  const secondsOf = (take: ListedTake) => keptFrames(take) / take.fps;
  const tasks = new Map<string, Coverage["tasks"][number]>();
  const kinds = new Map<string, (Digest & { take: ListedTake })[]>();
  let pending = 0;
  for (const take of takes) {
    const { task, takes, seconds } = tasks.get(take.task) ?? { task: take.task, takes: 0, seconds: 0 };
    tasks.set(task, { task, takes: takes + 1, seconds: seconds + secondsOf(take) });
    const digest = digestFor(take);
    if (!digest) pending++;
    if (!digest?.poses.length) continue;
    const kind = JSON.stringify(digest.axes);
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)!.push({ ...digest, take });
  }
  const robots = [...kinds.values()].map((digests) => ({
    joints: digests[0]!.axes.map((axis, i) => ({
      ...axis,
      ...histogramOf((add) => {
        for (const { poses, take } of digests) for (const pose of poses) add(pose[i]!, secondsOf(take) / poses.length);
      }),
    })),
    starts: digests.map(({ take, poses }) => ({ take: take.id, pose: poses[0]! })),
  }));
  const lengths = histogramOf((add) => {
    for (const take of takes) add(secondsOf(take), 1);
  });
  return { tasks: [...tasks.values()].sort((a, b) => b.takes - a.takes), lengths, robots, pending };
}

import type { KeptTake } from "./layout.ts";

/** GR00T's annotation columns hold numbers into the same table as `task_index`. */
export const isAnnotation = (key: string) => key.startsWith("annotation.");

/** What the numbers in a take's task and annotation columns stand for, once it is relabelled. */
export function textsOf({ seal, task }: KeptTake): Map<number, string> {
  const { tasks = {}, annotations = {} } = seal.origin ?? {};
  const texts = Object.entries({ ...annotations, ...tasks });
  return new Map(texts.map(([number, text]) => [Number(number), number in tasks && task !== seal.task ? task : text]));
}

/** A dataset's tasks. Imported ones keep their order, and so their numbers if none has gone. */
export function tasksOf(takes: KeptTake[]): string[] {
  const numbered = takes.flatMap((take) => [...textsOf(take)]).sort(([a], [b]) => a - b);
  return [...new Set([...numbered.map(([, text]) => text), ...takes.map(({ task }) => task)])];
}

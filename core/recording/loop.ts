// The collecting loop: countdown, take, reset, and round again until enough takes are kept.
import { z } from "zod";
import { UserError } from "../errors.ts";
import { type Outcome, operatorSchema, taskSchema } from "./take.ts";

export const loopPlanSchema = z.object({
  task: taskSchema,
  operator: operatorSchema,
  /** Kept takes. Failed and redone ones do not count. */
  target: z.int().min(1).max(10_000).default(50),
  countdownSeconds: z.number().min(0).max(60).default(3),
  /** Without it a take lasts until it is kept, failed or redone. */
  takeSeconds: z.number().min(0.1).max(7200).optional(),
  resetSeconds: z.number().min(0).max(3600).default(10),
});
export type LoopPlan = z.infer<typeof loopPlanSchema>;

/** Times are on the shared clock. */
export type LoopPhase =
  | { kind: "countdown"; until: number; count: number }
  | { kind: "recording"; since: number; until: number | null }
  | { kind: "reset"; until: number }
  | { kind: "halted"; cause: string }
  /** The target is reached. The last take can still be redone or failed. */
  | { kind: "done" }
  | { kind: "ended" };

type Fate = Outcome | "unmarked" | "redone" | "lost";

export interface Loop {
  plan: LoopPlan;
  phase: LoopPhase;
  /** What became of each take so far. */
  fates: Fate[];
}

export const LOOP_COMMANDS = ["keep", "redo", "fail", "skip", "end"] as const;
export type LoopEvent =
  | { kind: (typeof LOOP_COMMANDS)[number] | "tick" }
  /** `take` is its place in `fates`, if a take was lost. */
  | { kind: "fault"; cause: string; take?: number };

export type Cue = "count" | "record" | "kept" | "failed" | "redo" | "done" | "fault";

export type LoopEffect =
  | { kind: "record"; take: number }
  /** Ends the newest take if it is running, and marks it. */
  | { kind: "mark"; fate: Exclude<Fate, "lost"> }
  | { kind: "reset" }
  | { kind: "cue"; cue: Cue };

export interface Turn {
  loop: Loop;
  effects: LoopEffect[];
}

export const countOf = ({ fates }: Loop, fate: Fate) => fates.filter((other) => other === fate).length;

const cue = (cue: Cue): LoopEffect => ({ kind: "cue", cue });
const enter = (loop: Loop, phase: LoopPhase, ...effects: LoopEffect[]): Turn => ({ loop: { ...loop, phase }, effects });
const after = (first: LoopEffect[], { loop, effects }: Turn): Turn => ({ loop, effects: [...first, ...effects] });

function record(loop: Loop, now: number): Turn {
  const { fates, plan } = loop;
  const phase = { kind: "recording", since: now, until: plan.takeSeconds ? now + plan.takeSeconds : null } as const;
  return enter(
    { ...loop, fates: [...fates, "unmarked"] },
    phase,
    { kind: "record", take: fates.length },
    cue("record"),
  );
}

function countDown(loop: Loop, now: number): Turn {
  const seconds = loop.plan.countdownSeconds;
  if (seconds === 0) return record(loop, now);
  return enter(loop, { kind: "countdown", until: now + seconds, count: Math.ceil(seconds) }, cue("count"));
}

const CUES = { success: "kept", failure: "failed", redone: "redo" } as const;

function settle(before: Loop, fate: keyof typeof CUES, now: number): Turn {
  const loop = { ...before, fates: before.fates.with(-1, fate) };
  const marked: LoopEffect[] = [{ kind: "mark", fate }, cue(CUES[fate])];
  if (countOf(loop, "success") >= loop.plan.target) return enter(loop, { kind: "done" }, ...marked, cue("done"));
  // Marking a take as failed afterwards need not disturb a reset that is under way. A redo always gets a whole one.
  if (fate === "failure" && !["recording", "done"].includes(loop.phase.kind)) return { loop, effects: marked };
  return enter(loop, { kind: "reset", until: now + loop.plan.resetSeconds }, ...marked, { kind: "reset" });
}

function tick(loop: Loop, now: number): Turn {
  const { phase } = loop;
  if (phase.kind === "reset" && now >= phase.until) return countDown(loop, now);
  if (phase.kind !== "countdown") return { loop, effects: [] };
  const count = Math.ceil(phase.until - now - 1e-6);
  if (count <= 0) return record(loop, now);
  return count < phase.count ? enter(loop, { ...phase, count }, cue("count")) : { loop, effects: [] };
}

export function startLoop(previous: Loop | null, plan: LoopPlan, now: number): Turn {
  if (previous && !["done", "ended", "halted"].includes(previous.phase.kind)) {
    throw new UserError("Takes are already being collected. End that run first.");
  }
  return countDown({ plan, phase: { kind: "ended" }, fates: [] }, now);
}

/** An event that means nothing in the present phase changes nothing: pedals get pressed twice. */
export function stepLoop(loop: Loop, event: LoopEvent, now: number): Turn {
  const unchanged = { loop, effects: [] };
  const phase = loop.phase.kind;
  const last = loop.fates.at(-1);
  const stop: LoopEffect[] = phase === "recording" ? [{ kind: "mark", fate: "unmarked" }] : [];
  if (phase === "ended") return unchanged;
  switch (event.kind) {
    case "tick":
      return tick(loop, now);
    case "keep":
      return phase === "recording" ? settle(loop, "success", now) : unchanged;
    case "fail":
      return phase === "recording" || last === "success" ? settle(loop, "failure", now) : unchanged;
    case "redo":
      return last && last !== "redone" && last !== "lost" ? settle(loop, "redone", now) : unchanged;
    case "skip":
      if (phase === "countdown") return record(loop, now);
      return phase === "reset" || phase === "halted" ? countDown(loop, now) : unchanged;
    case "end":
      return enter(loop, { kind: "ended" }, ...stop);
    case "fault": {
      if (event.take !== undefined && loop.fates[event.take] === "lost") return unchanged;
      const fates = event.take === undefined ? loop.fates : loop.fates.with(event.take, "lost");
      const halted = enter({ ...loop, fates }, { kind: "halted", cause: event.cause }, cue("fault"));
      return fates.at(-1) === "lost" ? halted : after(stop, halted);
    }
  }
}

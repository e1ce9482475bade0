import { EventEmitter, on } from "node:events";
import { z } from "zod";
import { changesSchema } from "../../../core/datasets/edits.ts";
import { type Cue, LOOP_COMMANDS, loopPlanSchema } from "../../../core/recording/loop.ts";
import { signalSchema } from "../../../core/recording/signal.ts";
import { outcomeSchema } from "../../../core/recording/take.ts";
import { type Collector, takeRequestSchema } from "../../engine/collecting/collector.ts";
import { ghostOf } from "../../engine/collecting/ghost.ts";
import type { CollectingLoop } from "../../engine/collecting/loop.ts";
import { asAgent, asOperator, router } from "../trpc.ts";
import { watch } from "../watch.ts";
import { watchTakes } from "../watch-takes.ts";

const signalName = z.object({ name: z.string().max(40) });
const pushedSamples = z
  .array(z.object({ values: z.array(z.number()).max(4096), age: z.number().min(0).max(10).optional() }))
  .max(10_000);

export const collectRouter = (collector: Collector) =>
  router({
    /** All but the takes: this changes many times a second, and they may be thousands. */
    watch: asAgent.subscription(async function* ({ signal }) {
      for await (const { takes: _, ...state } of watch(collector.store, signal)) yield state;
    }),
    takes: asAgent.subscription(({ signal }) => watchTakes(collector.store, signal)),
    open: asOperator
      .input(z.object({ folder: z.string().trim().min(1) }))
      .mutation(({ input }) => collector.open(input.folder)),
    start: asOperator.input(takeRequestSchema).mutation(async ({ input }) => {
      const { take } = await collector.start(input);
      return { take };
    }),
    finish: asOperator
      .input(z.object({ outcome: outcomeSchema.optional() }).optional())
      .mutation(({ input }) => collector.finish(input)),
    discard: asOperator.mutation(() => collector.discard()),
    edit: asOperator
      .input(z.object({ takes: z.array(z.string()).min(1).max(100_000), changes: changesSchema }))
      .mutation(({ input }) => collector.edit(input.takes, input.changes)),
    ghost: asOperator
      .input(z.object({ take: z.string().optional(), task: z.string().trim().optional() }).default({}))
      .query(({ input }) => ghostOf(collector.store.getState(), input)),
    signals: router({
      list: asAgent.query(() => collector.signals.all.map(({ name, channels, rate }) => ({ name, channels, rate }))),
      declare: asOperator.input(signalSchema).mutation(({ input }) => collector.signals.declare(input)),
      remove: asOperator.input(signalName).mutation(({ input }) => collector.signals.remove(input.name)),
      push: asOperator
        .input(signalName.extend({ samples: pushedSamples }))
        .mutation(({ input }) => collector.signals.push(input.name, input.samples)),
    }),
  });

export const loopRouter = (loop: CollectingLoop) =>
  router({
    /** `now` is on the clock of the phase's deadlines. */
    watch: asAgent.subscription(async function* ({ signal }) {
      for await (const { run } of watch(loop.store, signal)) yield { run, now: loop.clock.now() };
    }),
    cues: asAgent.subscription(async function* ({ signal }) {
      const queue = new EventEmitter();
      const unsubscribe = loop.events.on("cue", (cue) => queue.emit("cue", cue));
      try {
        for await (const [cue] of on(queue, "cue", { signal })) yield cue as Cue;
      } finally {
        unsubscribe();
      }
    }),
    start: asOperator.input(loopPlanSchema).mutation(({ input }) => loop.start(input)),
    command: asOperator.input(z.enum(LOOP_COMMANDS)).mutation(({ input }) => loop.command(input)),
  });

import { z } from "zod";
import { changesSchema } from "../../../core/datasets/edits.ts";
import { outcomeSchema } from "../../../core/recording/take.ts";
import { type Collector, takeRequestSchema } from "../../engine/collecting/collector.ts";
import { asAgent, asOperator, router } from "../trpc.ts";
import { watch } from "../watch.ts";

export const collectRouter = (collector: Collector) =>
  router({
    /** All but the takes: this changes many times a second, and they may be thousands. */
    watch: asAgent.subscription(async function* ({ signal }) {
      for await (const { takes: _, ...state } of watch(collector.store, signal)) yield state;
    }),
    takes: asAgent.subscription(async function* ({ signal }) {
      let sent: unknown;
      for await (const { takes } of watch(collector.store, signal)) {
        if (takes !== sent) yield takes;
        sent = takes;
      }
    }),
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
  });

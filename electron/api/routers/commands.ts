import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { exampleCommands } from "../../../core/language/conversation.ts";
import type { Engine } from "../../engine/engine.ts";
import { asAgent, asVisitor, router } from "../trpc.ts";
import { watch } from "../watch.ts";

export const commandsRouter = ({ commander, sight }: Engine) =>
  router({
    watch: asVisitor.subscription(({ signal }) => watch(commander.store, signal)),
    examples: asVisitor.query(() => exampleCommands(sight.scene)),
    /** Resolves when the run is over. */
    say: asAgent.input(z.object({ text: z.string(), record: z.boolean().optional() })).mutation(({ input, ctx }) => {
      if (input.record && ctx.role !== "operator")
        throw new TRPCError({ code: "FORBIDDEN", message: "Only an operator may record." });
      return commander.say(input.text, { record: input.record });
    }),
    goTo: asAgent.input(z.object({ pose: z.enum(["home", "rest"]) })).mutation(({ input }) =>
      commander.perform(input.pose === "home" ? "Go home" : "Go to rest", {
        kind: "skill",
        call: { skill: input.pose },
      }),
    ),
    cancel: asAgent.mutation(() => commander.cancel()),
  });

import { z } from "zod";
import { sceneToBddl } from "../../../core/scene/bddl.ts";
import type { Engine } from "../../engine/engine.ts";
import { asAgent, asOperator, asVisitor, router } from "../trpc.ts";
import { watch } from "../watch.ts";

export const sceneRouter = (engine: Engine) =>
  router({
    get: asVisitor.query(() => engine.sight.scene),
    watch: asVisitor.subscription(({ signal }) => watch(engine.sight.store, signal)),
    bddl: asAgent.query(() => sceneToBddl(engine.sight.scene)),
    /** The simulator's true poses, for scoring. An agent gets only what the cameras show. */
    truth: asOperator.query(() => engine.rig.truth()),
    reset: asOperator
      .input(z.object({ seed: z.int().optional() }).optional())
      .mutation(({ input }) => engine.resetScene(input?.seed)),
  });

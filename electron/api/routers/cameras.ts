import { z } from "zod";
import { cameraConfigSchema } from "../../../drivers/cameras/config.ts";
import type { CameraBank } from "../../engine/cameras/bank.ts";
import { asAgent, asOperator, router } from "../trpc.ts";
import { watch } from "../watch.ts";

const named = z.object({ name: z.string().max(100) });

export const camerasRouter = (bank: CameraBank) =>
  router({
    list: asAgent.query(() => bank.list()),
    test: asOperator.mutation(() => bank.test()),
    watch: asAgent.subscription(({ signal }) => watch(bank.store, signal)),
    discover: asOperator.query(() => bank.discover()),
    add: asOperator.input(cameraConfigSchema).mutation(({ input }) => bank.add(input)),
    remove: asOperator.input(named).mutation(({ input }) => bank.remove(input.name)),
    switch: asOperator
      .input(named.extend({ on: z.boolean() }))
      .mutation(({ input }) => bank.switch(input.name, input.on)),
  });

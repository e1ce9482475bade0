import { z } from "zod";
import { checkCollection } from "../../engine/datasets/check.ts";
import { EXPORT_FORMATS } from "../../engine/datasets/export.ts";
import type { Exporter } from "../../engine/datasets/exporter.ts";
import { asAgent, asOperator, router } from "../trpc.ts";
import { watch } from "../watch.ts";

const path = z.string().trim().min(1, "Name a folder.");

export const datasetsRouter = (exporter: Exporter) =>
  router({
    watch: asAgent.subscription(({ signal }) => watch(exporter.store, signal)),
    /** For operators only, because it reads any folder that it is given. */
    check: asOperator.input(z.object({ folder: path })).query(({ input }) => checkCollection(input.folder)),
    /** Answers when the export has ended. The job goes on if the caller goes away. */
    export: asOperator
      .input(z.object({ folder: path, format: z.enum(EXPORT_FORMATS), out: path }))
      .mutation(({ input }) => exporter.run(input)),
    cancel: asOperator.mutation(() => exporter.cancel()),
  });

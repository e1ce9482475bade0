import { type Command, Option } from "commander";
import { EXPORT_FORMATS, type ExportRequest, exportCollection } from "../../engine/datasets/export.ts";
import { runJob } from "../job.ts";
import { jsonOption, type OutputOptions, print } from "../output.ts";

export function exportCommand(program: Command): void {
  program
    .command("export")
    .description("write a collection's complete, kept takes as a dataset")
    .argument("<dir>", "the collection")
    .addOption(new Option("--format <name>", "the dataset's format").choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption("--out <dir>", "a new folder for the dataset")
    .option("--include-failures", "also export takes that are marked as failed")
    .addOption(jsonOption())
    .action(async (folder: string, options: Omit<ExportRequest, "folder"> & OutputOptions) => {
      const exported = await runJob((watched) => exportCollection({ ...options, folder }, watched));
      print(options, exported, exported.summary);
    });
}

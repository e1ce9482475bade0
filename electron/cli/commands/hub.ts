import type { Command } from "commander";
import { downloadDataset, uploadDataset } from "../../../drivers/hub/hub.ts";
import { runJob } from "../job.ts";
import { jsonOption, type OutputOptions, print } from "../output.ts";

/** There is no option for the token, which would show in the process list and the shell's history. */
export function hubCommand(program: Command): void {
  const hub = program
    .command("hub")
    .description(
      "send datasets to the Hugging Face Hub and fetch them, with the token in HF_TOKEN or saved by its tools",
    );
  hub
    .command("upload")
    .description("upload an exported dataset, privately")
    .argument("<dir>", "the dataset")
    .argument("<owner/name>", "its name on the Hub")
    .option("--public", "let anyone see it")
    .option("--replace", "replace a dataset that has this name")
    .addOption(jsonOption())
    .action(async (folder: string, repo: string, options: OutputOptions & { public?: boolean; replace?: boolean }) => {
      const result = await runJob((watched) => uploadDataset({ ...options, folder, repo, ...watched }));
      print(options, result, result.summary);
    });
  hub
    .command("download")
    .description("download a dataset, ready for import")
    .argument("<owner/name>", "its name on the Hub")
    .requiredOption("--out <dir>", "a new folder")
    .addOption(jsonOption())
    .action(async (repo: string, options: OutputOptions & { out: string }) => {
      const result = await runJob((watched) => downloadDataset({ repo, out: options.out, ...watched }));
      print(options, result, result.summary);
    });
}

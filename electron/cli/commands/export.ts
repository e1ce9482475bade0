import { type Command, Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat, exportCollection } from "../../engine/datasets/export.ts";
import { jsonOption, type OutputOptions, print } from "../output.ts";

interface ExportOptions extends OutputOptions {
  format: ExportFormat;
  out: string;
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${done} of ${total} takes${done === total ? "\n" : ""}`);
}

export function exportCommand(program: Command): void {
  program
    .command("export")
    .description("write a collection's complete, kept takes as a dataset")
    .argument("<dir>", "the collection")
    .addOption(new Option("--format <name>", "the dataset's format").choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption("--out <dir>", "a new folder for the dataset")
    .addOption(jsonOption())
    .action(async (folder: string, options: ExportOptions) => {
      const abort = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => abort.abort());
      const request = { folder, format: options.format, out: options.out };
      const exported = await exportCollection(request, { signal: abort.signal, onProgress: showProgress });
      const { episodes, frames, out, skipped } = exported;
      const leftOut = `Left out: ${skipped.discarded} discarded, ${skipped.incomplete} incomplete.`;
      print(options, exported, `Wrote ${episodes} episodes (${frames} frames) to ${out}. ${leftOut}`);
    });
}

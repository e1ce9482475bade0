import type { Command } from "commander";
import { withOddLengths } from "../../../core/recording/verdict.ts";
import { type CheckedTake, checkCollection } from "../../engine/datasets/check.ts";
import { jsonOption, type OutputOptions, print } from "../output.ts";

function describe({ id, frames, complete, discarded, task, findings }: CheckedTake): string {
  const state = `${complete ? "complete" : "incomplete"}${discarded ? ", discarded" : ""}`;
  return [`${id}  ${frames} frames  ${state}  ${JSON.stringify(task)}`, ...findings].join("\n    ");
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("verify the files of every take in a collection, and give the verdict on each")
    .argument("<dir>", "the collection")
    .addOption(jsonOption())
    .action(async (folder: string, options: OutputOptions) => {
      const takes = withOddLengths(await checkCollection(folder)).map((take) => ({
        ...take,
        findings: [...take.findings, ...(take.verdict?.findings.map(({ message }) => message) ?? [])],
      }));
      print(options, { takes }, takes.map(describe).join("\n") || `${folder} has no takes.`);
    });
}

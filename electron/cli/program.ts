import { Command, CommanderError } from "commander";
import { messageOf } from "../../core/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { checkCommand } from "./commands/check.ts";
import { exportCommand } from "./commands/export.ts";

const COMMANDS: ((program: Command) => void)[] = [checkCommand, exportCommand];

/** Exit status: 0 if the command did its job, 1 if it did not, 2 if the call was wrong. */
export async function runCli(argv: string[]): Promise<void> {
  const program = new Command("reins").description(manifest.description).version(manifest.version).exitOverride();
  for (const register of COMMANDS) register(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      console.error(`reins: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}

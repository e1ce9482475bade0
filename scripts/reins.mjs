// The `reins` command in a clone: brings dist/ up to date, then becomes the CLI.
import { existsSync } from "node:fs";
import { buildConsole, buildPrograms } from "./bundles.mjs";
import { installPackages } from "./setup.mjs";

const command = process.argv[2];
// A stop waits for nothing. If an engine is running from this clone, it has been built.
if (command !== "stop" || !existsSync(new URL("../dist/cli.cjs", import.meta.url))) {
  installPackages();
  await buildPrograms();
}
if (command === undefined || ["open", "serve"].includes(command) || command.startsWith("-")) await buildConsole();
await import("../dist/cli.cjs");

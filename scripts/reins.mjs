// The `reins` command in a clone: brings dist/ up to date, then becomes the CLI.
import { buildConsole, buildPrograms } from "./bundles.mjs";
import { installPackages } from "./setup.mjs";

installPackages();
await buildPrograms();
const command = process.argv[2];
if (command === undefined || ["open", "serve"].includes(command) || command.startsWith("-")) await buildConsole();
await import("../dist/cli.cjs");

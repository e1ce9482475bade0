import { buildConsole, buildPrograms } from "./bundles.mjs";
import { installPackages } from "./setup.mjs";

installPackages();
await Promise.all([buildPrograms(), buildConsole()]);

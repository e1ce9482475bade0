// `npm test`, or with an argument one of the longer suites: field, peers, desktop. Further arguments go to Vitest.
import { buildConsole, buildPrograms } from "./bundles.mjs";
import { installPackages, installProgram, run } from "./setup.mjs";

const [suite, ...filters] = process.argv.slice(2);
const vitest = (project) => run("npx", ["vitest", "run", "--project", project, ...filters]);

installPackages();
if (!(await installProgram("ffmpeg", "to record video"))) process.exit(1);
if (!process.env.REINS_CHROMIUM && !(await installProgram("chromium", "for the browser tests"))) process.exit(1);
await Promise.all([buildPrograms(), buildConsole()]);

if (suite) {
  vitest(suite);
} else {
  run("npm", ["run", "-s", "lint"]);
  run("npm", ["run", "-s", "types"]);
  vitest("unit");
  vitest("e2e");
}

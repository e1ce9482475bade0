import { type Command, InvalidArgumentError, Option } from "commander";
import { SCENE_NAMES } from "../../drivers/sim/scenes.ts";
import type { SimulationOptions } from "../../drivers/sim/simulation.ts";
import { BUILT_IN_ROBOTS, robotFile } from "../engine/paths.ts";

export const numberIn =
  (least: number, most: number, kind: "whole number" | "number" = "whole number") =>
  (text: string): number => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };

export const withSimulationOptions = (command: Command): Command =>
  command
    .addOption(new Option("--scene <name>", "the simulated scene").choices(SCENE_NAMES))
    .option("--seed <n>", "how the scene is laid out", numberIn(0, 2 ** 32 - 1))
    .option("--robot <file>", `an MJCF or URDF file, or a built-in robot: ${BUILT_IN_ROBOTS.join(", ")}`);

export const simulationOf = ({ scene = "blocks", seed = 0, robot }: Partial<SimulationOptions>) => ({
  scene,
  seed,
  robot: robotFile(robot),
});

export const withStationOptions = (command: Command): Command =>
  withSimulationOptions(command)
    .option("--port <n>", "the port to serve on (default: any free one)", numberIn(0, 65535), 0)
    .option("--lan", "let other computers connect; the link is not encrypted");

/** Resolves when the user or the system asks the program to end. */
export const askedToEnd = (): Promise<void> =>
  new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });

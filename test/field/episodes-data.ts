import { join, relative } from "node:path";
import { filesIn } from "../support/datasets.ts";

export function episodesFolder() {
  if (!process.env.REINS_FIELD_DATA) throw new Error("Set REINS_FIELD_DATA to the folder of real data.");
  return join(process.env.REINS_FIELD_DATA, "episodes");
}

/** The names of the LeRobot datasets in it. */
export function leRobotSets() {
  const folder = episodesFolder();
  const sets = filesIn(folder, "info.json").map((path) => relative(folder, join(path, "../..")));
  if (sets.length === 0) throw new Error(`${folder} has no LeRobot dataset.`);
  return sets;
}

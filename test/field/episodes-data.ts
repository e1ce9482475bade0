import { join, relative } from "node:path";
import { filesIn } from "../support/datasets.ts";
import { fieldData } from "../support/field-data.ts";

export const episodesFolder = () => fieldData("episodes");

/** The names of the LeRobot datasets in it. */
export function leRobotSets() {
  const folder = episodesFolder();
  const sets = filesIn(folder, "info.json").map((path) => relative(folder, join(path, "../..")));
  if (sets.length === 0) throw new Error(`${folder} has no LeRobot dataset.`);
  return sets;
}

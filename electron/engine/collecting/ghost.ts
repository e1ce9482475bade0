import { join } from "node:path";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { UserError } from "../../../core/errors.ts";
import { takeFolder } from "../../../drivers/storage/collection.ts";
import { readSeal } from "../../../drivers/storage/take-folder.ts";
import { inputFile, runTool, words } from "../../../drivers/video/tools.ts";

export interface Ghost {
  take: string;
  /** By camera, as data URLs. */
  pictures: Record<string, string>;
}

/** The first pictures of a take, to reset the scene by: the one named, else the newest kept one of the task. */
export async function ghostOf(
  { folder, takes }: { folder: string; takes: ListedTake[] },
  wanted: { take?: string; task?: string },
): Promise<Ghost | null> {
  const take = takes.findLast(({ id, task, complete, discarded }) =>
    wanted.take ? id === wanted.take && complete : complete && !discarded && task === (wanted.task ?? task),
  );
  if (!take && wanted.take) throw new UserError(`${folder} has no saved take "${wanted.take}".`);
  if (!take) return null;
  const path = takeFolder(folder, take.id);
  const pictures: [string, string][] = [];
  for (const { name, file, kind } of readSeal(path).videos) {
    if (kind !== "color") continue;
    const jpeg = await runTool("ffmpeg", [
      ...inputFile(join(path, file)),
      ...words("-frames:v 1 -q:v 4 -f mjpeg pipe:1"),
    ]);
    pictures.push([name, `data:image/jpeg;base64,${jpeg.toString("base64")}`]);
  }
  return { take: take.id, pictures: Object.fromEntries(pictures) };
}

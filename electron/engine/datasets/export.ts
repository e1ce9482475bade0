import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { counted } from "../../../core/datasets/edits.ts";
import { episodeOf, Totals } from "../../../core/datasets/lerobot/episode.ts";
import {
  FILES_PER_CHUNK,
  framesOf,
  type KeptTake,
  requireAlike,
  robotTypeOf,
  tableFeatures,
  videoFeature,
  videoKey,
} from "../../../core/datasets/lerobot/layout.ts";
import { cardOf, notesOn } from "../../../core/datasets/lerobot/notes.ts";
import { fillPath, placeOf } from "../../../core/datasets/lerobot/paths.ts";
import { tasksOf } from "../../../core/datasets/lerobot/tasks.ts";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { TakeLog } from "../../../core/recording/log-reader.ts";
import { readCollection, takeFolder } from "../../../drivers/storage/collection.ts";
import { writeFailure } from "../../../drivers/storage/files.ts";
import { createWhole } from "../../../drivers/storage/new-folder.ts";
import { readSeal, readTakeLog } from "../../../drivers/storage/take-folder.ts";
import { VideoError } from "../../../drivers/video/tools.ts";
import { changedFiles } from "./check.ts";
import { writeJson, writeText } from "./export/format.ts";
import { leRobotV2 } from "./export/lerobot-v2.ts";
import { leRobotV3 } from "./export/lerobot-v3.ts";
import { exportVideo, formatFor } from "./export/videos.ts";
import { allEnded, type Watched } from "./jobs.ts";

const WRITERS = { "lerobot-v3": leRobotV3, "lerobot-v2.1": leRobotV2 };

export type ExportFormat = keyof typeof WRITERS;
export const EXPORT_FORMATS = Object.keys(WRITERS) as ExportFormat[];

export interface ExportRequest {
  folder: string;
  format: ExportFormat;
  out: string;
  /** LeRobot has no mark for a failed episode, so a policy would learn from it as from any other. */
  includeFailures?: boolean;
}

export interface Exported {
  out: string;
  episodes: number;
  frames: number;
  /** How many takes were left out, and why. */
  skipped: { discarded: number; incomplete: number; failed: number };
  summary: string;
}

/** `check` calls a damaged take incomplete too, but leaving out what was once saved must be a person's choice. */
const damaged = (id: string, why: string) =>
  new UserError(`Take ${id} is damaged: ${why} Restore it from a copy, or discard it, and export again.`);

async function readVerified({ id, folder, seal, trim }: KeptTake, signal?: AbortSignal): Promise<TakeLog> {
  try {
    const changed = await changedFiles(folder, seal, signal);
    if (changed.length > 0) throw new Error(changed.join(" "));
    const log = await readTakeLog(folder);
    if (log.rows.length !== seal.frames) throw new Error(`It has ${log.rows.length} of its ${seal.frames} rows.`);
    if (trim.to > seal.frames) throw new Error("It is trimmed to frames that it does not have.");
    return log;
  } catch (error) {
    throw damaged(id, messageOf(error));
  }
}

async function writeDataset(out: string, takes: KeptTake[], format: ExportFormat, { signal, onProgress }: Watched) {
  const { seal } = takes[0]!;
  const { fps } = seal;
  const formats = new Map(seal.videos.map((video) => [videoKey(video), formatFor(video, takes)]));
  const features = tableFeatures(takes);
  for (const video of seal.videos) features[videoKey(video)] = videoFeature(video, formats.get(videoKey(video))!, fps);
  const tasks = tasksOf(takes);
  const taskNumbers = new Map(tasks.map((task, number) => [task, number]));
  const writer = WRITERS[format]({ out, takes, fps, tasks, features, videoKeys: [...formats.keys()] });
  const totals = new Totals(features, framesOf(takes));
  let firstRow = 0;
  for (const [index, take] of takes.entries()) {
    onProgress?.(index, takes.length);
    signal?.throwIfAborted();
    const log = await readVerified(take, signal);
    const episode = episodeOf(take, log.rows, { index, firstRow, taskNumbers });
    const videos = take.seal.videos.map(async (video) => {
      const key = videoKey(video);
      const path = join(out, fillPath(writer.info.video_path, { ...placeOf(index), video_key: key }));
      return [key, await exportVideo(path, { take, log, video, format: formats.get(key)!, signal })] as const;
    });
    const levels = await allEnded(videos).catch((error) => {
      throw error instanceof VideoError ? new UserError(`Take ${take.id} cannot be cut (${error.message}).`) : error;
    });
    await writer.add(episode, totals.add(episode, Object.fromEntries(levels)));
    firstRow += episode.length;
  }
  await writer.finish();
  const stats: Record<string, unknown> = {};
  for (const [key, statistics] of totals.statistics()) stats[key] = await setImmediate(statistics);
  await writeJson(out, "meta/stats.json", stats);
  await writeJson(out, "meta/info.json", {
    ...writer.info,
    robot_type: robotTypeOf(seal),
    total_episodes: takes.length,
    total_frames: firstRow,
    total_tasks: tasks.length,
    chunks_size: FILES_PER_CHUNK,
    fps,
    splits: { train: `0:${takes.length}` },
    features,
  });
  await writeJson(out, "meta/reins.json", notesOn(takes));
  await writeText(out, "README.md", cardOf(takes, features, writer.info.codebase_version));
  onProgress?.(takes.length, takes.length);
  signal?.throwIfAborted();
}

/** Exports a collection's complete, kept takes. It only reads the collection, so recording can go on meanwhile. */
export async function exportCollection(request: ExportRequest, watched: Watched = {}): Promise<Exported> {
  const { folder, format, out, includeFailures } = request;
  const all = await readCollection(folder);
  const kept = all.filter(({ discarded }) => !discarded);
  const wanted = kept.filter(({ outcome }) => includeFailures || outcome !== "failure");
  const takes = wanted.flatMap(({ id, complete, outcome, task, trim, damage }): KeptTake[] => {
    if (damage) throw damaged(id, damage);
    const path = takeFolder(folder, id);
    return complete ? [{ id, folder: path, outcome, task, trim, seal: readSeal(path) }] : [];
  });
  const skipped = {
    discarded: all.length - kept.length,
    incomplete: wanted.length - takes.length,
    failed: kept.length - wanted.length,
  };
  const leftOut = `Left out: ${skipped.discarded} deleted, ${skipped.incomplete} incomplete, ${skipped.failed} marked as failed.`;
  if (takes.length === 0) throw new UserError(`${folder} has no complete, kept takes to export. ${leftOut}`);
  requireAlike(takes);
  await createWhole(out, (draft) => writeDataset(draft, takes, format, watched)).catch((error) => {
    throw watched.signal?.aborted ? new UserError("The export was cancelled.") : writeFailure(error, out);
  });
  const frames = framesOf(takes);
  const summary = `Wrote ${counted(takes.length, "episode")} (${frames} frames) to ${resolve(out)}. ${leftOut}`;
  return { out: resolve(out), episodes: takes.length, frames, skipped, summary };
}

import { resolve } from "node:path";
import { framesOf } from "../../../core/datasets/lerobot/layout.ts";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { TakeLog } from "../../../core/recording/log-reader.ts";
import { readCollection, takeFolder } from "../../../drivers/storage/collection.ts";
import { writeFailure } from "../../../drivers/storage/files.ts";
import { createWhole } from "../../../drivers/storage/new-folder.ts";
import { readSeal, readTakeLog } from "../../../drivers/storage/take-folder.ts";
import { changedFiles } from "./check.ts";
import type { DatasetWriter, KeptTake } from "./format.ts";
import { writeLeRobotV3 } from "./lerobot-v3.ts";

const WRITERS = { "lerobot-v3": writeLeRobotV3 } satisfies Record<string, DatasetWriter>;

export type ExportFormat = keyof typeof WRITERS;
export const EXPORT_FORMATS = Object.keys(WRITERS) as ExportFormat[];

export interface ExportRequest {
  folder: string;
  format: ExportFormat;
  out: string;
}

export interface Exported {
  out: string;
  episodes: number;
  frames: number;
  /** How many takes were left out, and why. */
  skipped: { discarded: number; incomplete: number };
}

/** `check` calls a damaged take incomplete too, but leaving out what was once saved must be a person's choice. */
const damaged = (id: string, why: string) =>
  new UserError(`Take ${id} is damaged: ${why} Restore it from a copy, or discard it, and export again.`);

async function readVerified({ id, folder, seal }: KeptTake, signal?: AbortSignal): Promise<TakeLog> {
  try {
    const changed = await changedFiles(folder, seal, signal);
    if (changed.length > 0) throw new Error(changed.join(" "));
    const log = await readTakeLog(folder);
    if (log.rows.length !== seal.frames) throw new Error(`It has ${log.rows.length} of its ${seal.frames} rows.`);
    return log;
  } catch (error) {
    throw damaged(id, messageOf(error));
  }
}

/** Exports a collection's complete, kept takes. It only reads the collection, so recording can go on meanwhile. */
export async function exportCollection(
  { folder, format, out }: ExportRequest,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(done: number, total: number): void } = {},
): Promise<Exported> {
  const all = await readCollection(folder);
  const kept = all.filter(({ discarded }) => !discarded);
  const takes = kept.flatMap(({ id, complete, outcome, damage }): KeptTake[] => {
    if (damage) throw damaged(id, damage);
    const path = takeFolder(folder, id);
    return complete ? [{ id, folder: path, outcome, seal: readSeal(path) }] : [];
  });
  if (takes.length === 0) throw new UserError(`${folder} has no complete, kept takes to export.`);
  let done = 0;
  const read = (take: KeptTake) => {
    onProgress?.(done++, takes.length);
    signal?.throwIfAborted();
    return readVerified(take, signal);
  };
  try {
    await createWhole(out, async (draft) => {
      await WRITERS[format](draft, takes, read);
      onProgress?.(done, takes.length);
      signal?.throwIfAborted();
    });
  } catch (error) {
    throw signal?.aborted ? new UserError("The export was cancelled.") : writeFailure(error, out);
  }
  const skipped = { discarded: all.length - kept.length, incomplete: kept.length - takes.length };
  return { out: resolve(out), episodes: takes.length, frames: framesOf(takes), skipped };
}

import { join } from "node:path";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { messageOf } from "../../../core/errors.ts";
import type { Seal } from "../../../core/recording/take.ts";
import { readCollection, takeFolder } from "../../../drivers/storage/collection.ts";
import { fingerprint, unlessMissing } from "../../../drivers/storage/files.ts";
import { readSeal, surveyTake } from "../../../drivers/storage/take-folder.ts";

export interface CheckedTake extends ListedTake {
  /** In words. Empty if nothing is wrong. */
  findings: string[];
}

/** How a saved take's files differ from those that were sealed. */
export async function changedFiles(folder: string, seal: Seal, signal?: AbortSignal): Promise<string[]> {
  const findings: string[] = [];
  for (const [name, saved] of Object.entries(seal.files)) {
    const found = await unlessMissing(fingerprint(join(folder, name), signal));
    if (!found) findings.push(`${name} is missing.`);
    else if (found.bytes !== saved.bytes) findings.push(`${name} has ${found.bytes} bytes; ${saved.bytes} were saved.`);
    else if (found.sha256 !== saved.sha256) findings.push(`${name} has changed since it was saved.`);
  }
  return findings;
}

async function checkTake(folder: string, take: ListedTake): Promise<CheckedTake> {
  if (take.damage) return { ...take, findings: [take.damage] };
  if (!take.complete) {
    const seconds = (take.frames / take.fps).toFixed(1);
    return { ...take, findings: [`The take was not saved; its first ${seconds} s can be read.`] };
  }
  try {
    const findings = await changedFiles(folder, readSeal(folder));
    const { frames } = await surveyTake(folder);
    if (frames !== take.frames) findings.push(`${frames} of its ${take.frames} frames can be read.`);
    return { ...take, frames, complete: findings.length === 0, findings };
  } catch (error) {
    return { ...take, complete: false, findings: [`It cannot be read: ${messageOf(error)}`] };
  }
}

/** Reads every byte of every saved take. Only one whose files are as they were sealed counts as complete. */
export async function checkCollection(folder: string): Promise<CheckedTake[]> {
  const checked: CheckedTake[] = [];
  for (const take of await readCollection(folder)) checked.push(await checkTake(takeFolder(folder, take.id), take));
  return checked;
}

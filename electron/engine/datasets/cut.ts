import { randomBytes } from "node:crypto";
import { splitAt, trimIdle } from "../../../core/datasets/cuts.ts";
import { storedId } from "../../../core/datasets/listing.ts";
import type { Collection } from "../../../drivers/storage/collection.ts";

/** Of these takes, or of all that are not deleted. Resolves with how many changed. */
export async function trimIdleEnds(collection: Collection, ids?: string[]): Promise<number> {
  let trimmed = 0;
  await collection.act(() => {
    const action = trimIdle(ids ? collection.findAll(ids) : collection.takes.filter(({ discarded }) => !discarded));
    trimmed = Object.keys(action?.set ?? {}).length;
    return action;
  });
  return trimmed;
}

/** Resolves with the id of the second part. */
export async function splitTake(collection: Collection, take: string, frame: number): Promise<string> {
  const second = `${storedId(take)}~${randomBytes(3).toString("hex")}`;
  await collection.act(() => splitAt(collection.find(take), frame, second));
  return second;
}

import { z } from "zod";
import { type Outcome, outcomeSchema, parseStored } from "../recording/take.ts";

export const EDIT_VERSION = 1;

/** Strict, because a change that was skipped for being unknown would export what someone had cut out. */
export const changesSchema = z.strictObject({
  discarded: z.boolean().optional(),
  outcome: outcomeSchema.nullable().optional(),
});
export type Changes = z.infer<typeof changesSchema>;

/** One action by a person. Later edits win, so any edit is undone by another. */
const editSchema = z.object({
  version: z.literal(EDIT_VERSION),
  at: z.iso.datetime(),
  /** By take. */
  set: z.record(z.string(), changesSchema),
});
export type Edit = z.infer<typeof editSchema>;

export const parseEdit = (line: string, what: string): Edit => parseStored(editSchema, EDIT_VERSION, line, what);

/** A take as a list shows it: what was recorded, with the edits applied. */
export interface ListedTake {
  id: string;
  task: string;
  source: string;
  startedAt: string | null;
  fps: number;
  frames: number;
  /** For each stream, how many frames repeat the one before. */
  repeated: Record<string, number>;
  complete: boolean;
  outcome: Outcome | null;
  discarded: boolean;
  /** Why a take that was once saved cannot be read. */
  damage?: string;
}

export function applyEdit(takes: Map<string, ListedTake>, edit: Edit): void {
  for (const [id, changes] of Object.entries(edit.set)) {
    const take = takes.get(id);
    if (!take) continue;
    const { discarded = take.discarded, outcome = take.outcome } = changes;
    takes.set(id, { ...take, discarded, outcome });
  }
}

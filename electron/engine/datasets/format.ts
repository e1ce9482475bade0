import type { SealedTake } from "../../../core/datasets/lerobot/layout.ts";
import type { TakeLog } from "../../../core/recording/log-reader.ts";
import type { Outcome } from "../../../core/recording/take.ts";

export interface KeptTake extends SealedTake {
  folder: string;
  /** With edits applied. */
  outcome: Outcome | null;
}

/** Writes a dataset into the empty folder `out`. `read` verifies a take's files and returns its log. */
export type DatasetWriter = (
  out: string,
  takes: KeptTake[],
  read: (take: KeptTake) => Promise<TakeLog>,
) => Promise<void>;

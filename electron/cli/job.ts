import { UserError } from "../../core/errors.ts";
import { type Collection, Collections, requireCollection } from "../../drivers/storage/collection.ts";
import type { Watched } from "../engine/datasets/jobs.ts";

/** Runs long work with progress on a terminal. Ctrl+C lets it clear up first. */
export async function runJob<Result>(work: (watched: Watched) => Promise<Result>): Promise<Result> {
  const abort = new AbortController();
  const cancel = () => abort.abort(new UserError("Cancelled."));
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  try {
    return await work({ signal: abort.signal, onProgress: (done, total) => show(`${done} of ${total}`) });
  } finally {
    show("");
    process.off("SIGINT", cancel).off("SIGTERM", cancel);
  }
}

const collections = new Collections();

export async function withCollection<Result>(
  folder: string,
  work: (collection: Collection) => Promise<Result>,
  options?: { orNew: boolean },
): Promise<Result> {
  await requireCollection(folder, options);
  return collections.using(folder, work);
}

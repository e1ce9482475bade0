import type { StoreApi } from "zustand/vanilla";
import { type ListChange, type ListedTake, listChange } from "../../core/datasets/listing.ts";
import { watch } from "./watch.ts";

/** A store's takes: the whole list once for each folder, and after that only what has changed. */
export async function* watchTakes(
  store: Pick<StoreApi<{ folder: string | null; takes: ListedTake[] }>, "getState" | "subscribe">,
  signal: AbortSignal | undefined,
): AsyncGenerator<ListChange> {
  let sent: ReturnType<typeof store.getState> | undefined;
  for await (const state of watch(store, signal)) {
    const before = state.folder === sent?.folder ? sent.takes : undefined;
    sent = state;
    if (state.takes !== before) yield listChange(before, state.takes);
  }
}

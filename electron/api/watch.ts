import type { StoreApi } from "zustand/vanilla";

/** A store's state now and after each change. A slow reader gets the newest state, never a backlog. */
export async function* watch<State>(
  store: Pick<StoreApi<State>, "getState" | "subscribe">,
  signal: AbortSignal | undefined,
): AsyncGenerator<State> {
  let wake = () => {};
  const unsubscribe = store.subscribe(() => wake());
  signal?.addEventListener("abort", () => wake(), { once: true });
  try {
    while (!signal?.aborted) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      yield store.getState();
      await changed;
    }
  } finally {
    unsubscribe();
  }
}

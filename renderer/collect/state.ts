import { create } from "zustand";
import { applyListChange, type ListedTake } from "../../core/datasets/listing.ts";
import { withOddLengths } from "../../core/recording/verdict.ts";
import type { Preferences } from "../../electron/api/routers/preferences.ts";
import { api } from "../engine/api.ts";
import { attempt } from "../engine/attempt.ts";
import { watched } from "../engine/watched.ts";

export const useLoop = watched(api.loop.watch);

const takes = new Map<string, ListedTake>();
export const useTakes = watched(api.collect.takes, (change) => {
  applyListChange(takes, change);
  return withOddLengths([...takes.values()]);
});

export const usePreferences = create<Preferences & { isLoaded: boolean }>(() => ({ isLoaded: false }));

export async function loadPreferences(): Promise<void> {
  await attempt(async () => usePreferences.setState(await api.preferences.get.query()));
  usePreferences.setState({ isLoaded: true });
}

export function prefer(change: Preferences): void {
  usePreferences.setState(change);
  void attempt(() => api.preferences.set.mutate(change));
}

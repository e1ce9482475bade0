import { create } from "zustand";
import type { Preferences } from "../../electron/api/routers/preferences.ts";
import { api } from "../engine/api.ts";
import { attempt } from "../engine/attempt.ts";
import { watched } from "../engine/watched.ts";

export const useLoop = watched(api.loop.watch);
export const useTakes = watched(api.collect.takes);

export const usePreferences = create<Preferences & { isLoaded: boolean }>(() => ({ isLoaded: false }));

export async function loadPreferences(): Promise<void> {
  await attempt(async () => usePreferences.setState(await api.preferences.get.query()));
  usePreferences.setState({ isLoaded: true });
}

export function prefer(change: Preferences): void {
  usePreferences.setState(change);
  void attempt(() => api.preferences.set.mutate(change));
}

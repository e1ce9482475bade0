// The engine's state that more than one workspace shows.
import { api } from "./api.ts";
import { watched } from "./watched.ts";

export const useRig = watched(api.robot.watch);
export const useScene = watched(api.scene.watch);
export const useRuns = watched(api.commands.watch);

// A visitor may not watch these.
export const useCollector = watched(api.collect.watch);
export const useCameras = watched(api.cameras.watch);

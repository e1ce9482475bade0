// LeRobot stores depth as 12-bit codes, evenly spaced in ln(depth + shift) or in depth. Its limits are in metres.
import { z } from "zod";
import type { Video } from "../../recording/take.ts";

export const DEPTH_CODES = 4096;
export const DEPTH_FORMAT = { codec: "hevc", pixelFormat: "gray12le" };

const scaleSchema = z.object({
  depth_unit: z.enum(["mm", "m"]).catch("mm"),
  "video.depth_min": z.number().catch(0.01),
  "video.depth_max": z.number().catch(10),
  "video.shift": z.number().catch(3.5),
  "video.use_log": z.boolean().catch(true),
});

/** An imported video's own scale, else LeRobot's default. */
export function depthScale(video: Video) {
  const info = scaleSchema.parse(video.depthScale ?? {});
  const { "video.shift": shift, "video.use_log": log } = info;
  const warp = (metres: number) => (log ? Math.log(metres + shift) : metres);
  const low = warp(info["video.depth_min"]);
  const step = (warp(info["video.depth_max"]) - low) / (DEPTH_CODES - 1);
  return {
    info,
    codeOf: (metres: number) => Math.max(0, Math.min(DEPTH_CODES - 1, Math.round((warp(metres) - low) / step))),
    /** In `depth_unit`. */
    depthOf: (code: number) =>
      (log ? Math.exp(low + code * step) - shift : low + code * step) * (info.depth_unit === "mm" ? 1000 : 1),
  };
}

import { execFileSync } from "node:child_process";

/** A hash of each picture of a video as ffmpeg decodes it. With `-c copy`, of each frame as it is stored. */
export function frameHashes(video, ...options) {
  const report = execFileSync("ffmpeg", ["-v", "error", "-i", video, "-map", "0:v", ...options, "-f", "framemd5", "-"]);
  return String(report)
    .split("\n")
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split(",")[5].trim());
}

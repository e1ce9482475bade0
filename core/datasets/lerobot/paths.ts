import { FILES_PER_CHUNK } from "./layout.ts";

export const V3_PATHS = {
  data_path: "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
  video_path: "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4",
};
export const V2_PATHS = {
  data_path: "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet",
  video_path: "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4",
};

/** Where the `number`th file of one kind goes, under the names that the templates of either version use. */
export function placeOf(number: number, perChunk = FILES_PER_CHUNK) {
  const chunk = Math.floor(number / perChunk);
  return { episode_index: number, episode_chunk: chunk, chunk_index: chunk, file_index: number % perChunk };
}

/** Fills in as much of Python's format syntax as LeRobot's templates use. What it has no value for stays. */
export const fillPath = (template: string, values: Record<string, unknown>): string =>
  template.replace(/\{(\w+)(?::0?(\d{0,2})d)?\}/g, (whole, name, width) =>
    Object.hasOwn(values, name) ? String(values[name]).padStart(Number(width ?? 0), "0") : whole,
  );

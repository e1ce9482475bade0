// The names and shapes of a LeRobot v3.0 dataset, as LeRobot 0.6.1 writes them.
import { UserError } from "../../errors.ts";
import { plainName, type RecordedRobot, type Seal, type Video } from "../../recording/take.ts";
import { jointsOf, robotType } from "./joints.ts";

export interface SealedTake {
  id: string;
  seal: Seal;
}

const FILES_PER_CHUNK = 1000;
export const DATA_FILE_MB = 100;

export const placeOf = (file: number) => ({ chunk: Math.floor(file / FILES_PER_CHUNK), file: file % FILES_PER_CHUNK });

/** The path of the `number`th file of one kind, as in `data/chunk-000/file-000.parquet`. */
export function numberedPath(folder: string, number: number, extension: string): string {
  const { chunk, file } = placeOf(number);
  return `${folder}/chunk-${String(chunk).padStart(3, "0")}/file-${String(file).padStart(3, "0")}.${extension}`;
}

export const videoKey = (video: Video) => `observation.images.${plainName(video.name)}`;

export function robotOf({ id, seal }: SealedTake): RecordedRobot {
  if (!seal.robot) throw new UserError(`Take ${id} has no robot, so it has no state or action to export.`);
  return seal.robot;
}

const TRAITS: Record<string, (take: SealedTake) => string> = {
  cameras: ({ seal }) =>
    seal.videos
      .map(({ name, width, height, codec }) => `${name} ${width}x${height} ${codec}`)
      .sort()
      .join(", ") || "none",
  robots: (take) => robotType(robotOf(take)),
  axes: (take) =>
    robotOf(take)
      .axes.map(({ name, unit }) => `${name} in ${unit}`)
      .join(", "),
  "frame rates": ({ seal }) => String(seal.fps),
};

/** A dataset has one set of features, so its takes must agree on them. */
export function requireAlike(takes: SealedTake[]): void {
  const first = takes[0]!;
  for (const [trait, describe] of Object.entries(TRAITS)) {
    const expected = describe(first);
    const odd = takes.find((take) => describe(take) !== expected);
    if (!odd) continue;
    throw new UserError(
      `Takes ${first.id} and ${odd.id} have different ${trait} (${expected}; ${describe(odd)}), ` +
        "so they cannot be in one dataset. Discard one kind, or move it to another collection.",
    );
  }
}

export interface Feature {
  dtype: "float32" | "int64" | "video";
  shape: number[];
  names: string[] | null;
  info?: object;
}

function videoFeature(
  { width, height, codec, pixelFormat, keyFrameInterval, crf, preset }: Video,
  fps: number,
): Feature {
  return {
    dtype: "video",
    shape: [height, width, 3],
    names: ["height", "width", "channels"],
    info: {
      "video.height": height,
      "video.width": width,
      "video.codec": codec,
      "video.pix_fmt": pixelFormat,
      "video.fps": fps,
      "video.channels": 3,
      "video.g": keyFrameInterval,
      "video.crf": crf,
      "video.preset": preset,
      has_audio: false,
      is_depth_map: false,
    },
  };
}

export function featuresOf(take: SealedTake): Record<string, Feature> {
  const { videos, fps } = take.seal;
  const names = jointsOf(robotOf(take)).map(({ name }) => name);
  const joints: Feature = { dtype: "float32", shape: [names.length], names };
  const counter: Feature = { dtype: "int64", shape: [1], names: null };
  return {
    action: joints,
    "observation.state": joints,
    ...Object.fromEntries(videos.map((video) => [videoKey(video), videoFeature(video, fps)])),
    timestamp: { ...counter, dtype: "float32" },
    frame_index: counter,
    episode_index: counter,
    index: counter,
    task_index: counter,
  };
}

export const tasksOf = (takes: SealedTake[]): string[] => [...new Set(takes.map(({ seal }) => seal.task))];
export const framesOf = (takes: SealedTake[]): number => takes.reduce((sum, { seal }) => sum + seal.frames, 0);

/** `meta/info.json`. */
export function infoOf(takes: SealedTake[]) {
  const first = takes[0]!;
  return {
    codebase_version: "v3.0",
    robot_type: robotType(robotOf(first)),
    total_episodes: takes.length,
    total_frames: framesOf(takes),
    total_tasks: tasksOf(takes).length,
    chunks_size: FILES_PER_CHUNK,
    data_files_size_in_mb: DATA_FILE_MB,
    video_files_size_in_mb: 200,
    fps: first.seal.fps,
    splits: { train: `0:${takes.length}` },
    data_path: "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
    video_path: "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4",
    features: featuresOf(first),
  };
}

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Episode, FeatureStatistics } from "../../../../core/datasets/lerobot/episode.ts";
import type { Feature, KeptTake } from "../../../../core/datasets/lerobot/layout.ts";
import type { Dtype } from "../../../../core/datasets/values.ts";
import type { Column } from "../../../../drivers/storage/parquet.ts";

export interface Dataset {
  /** An empty folder. */
  out: string;
  takes: KeptTake[];
  fps: number;
  tasks: string[];
  features: Record<string, Feature>;
  videoKeys: string[];
}

/** What differs between versions of LeRobot's format. Episodes are added in order, each with video files of its own. */
export interface DatasetWriter {
  /** Its part of `meta/info.json`. */
  info: { codebase_version: string; data_path: string; video_path: string };
  add(episode: Episode, statistics: FeatureStatistics): Promise<void>;
  finish(): Promise<void>;
}

const text = (name: string): Column => ({ name, type: "string", depth: 0 });

function languageColumn(name: string): Column {
  const time: Column[] = name === "language_events" ? [] : [{ name: "timestamp", type: "float32", depth: 0 }];
  const calls: Column = { name: "tool_calls", type: "json", depth: 1 };
  return { name, depth: 1, type: [...["role", "content", "style"].map(text), ...time, text("camera"), calls] };
}

/** LeRobot declares a feature of shape [1] as a scalar. */
export const frameColumns = (features: Record<string, Feature>): Column[] =>
  Object.entries(features).flatMap(([name, { dtype, shape }]) => {
    if (dtype === "video") return [];
    if (dtype === "language") return [languageColumn(name)];
    return [{ name, type: dtype as Dtype, depth: String(shape) === "1" ? 0 : shape.length }];
  });

export async function writeText(out: string, path: string, content: string, flag = "w"): Promise<void> {
  await mkdir(dirname(join(out, path)), { recursive: true });
  await writeFile(join(out, path), content, { flag });
}

export const writeJson = (out: string, path: string, value: unknown) =>
  writeText(out, path, `${JSON.stringify(value, null, 2)}\n`);

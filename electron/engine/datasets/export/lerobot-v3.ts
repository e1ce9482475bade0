import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Episode, FeatureStatistics } from "../../../../core/datasets/lerobot/episode.ts";
import { fillPath, placeOf, V3_PATHS } from "../../../../core/datasets/lerobot/paths.ts";
import { type Column, Table } from "../../../../drivers/storage/parquet.ts";
import { type Dataset, type DatasetWriter, frameColumns } from "./format.ts";

const EPISODES_PER_ROW_GROUP = 100;
const DATA_FILE_MB = 100;

function episodeColumn([name, value]: [string, unknown]): Column {
  const depthOf = (nested: unknown): number => (Array.isArray(nested) ? 1 + depthOf(nested[0]) : 0);
  const isReal = name.endsWith("_timestamp") || (name.startsWith("stats/") && !name.endsWith("/count"));
  return { name, type: name === "tasks" ? "string" : isReal ? "float64" : "int64", depth: depthOf(value) };
}

async function saveEpisodes(out: string, rows: Record<string, unknown>[]): Promise<void> {
  const table = new Table(Object.entries(rows[0]!).map(episodeColumn));
  for (let from = 0; from < rows.length; from += EPISODES_PER_ROW_GROUP) {
    table.add(({ name }) => rows.slice(from, from + EPISODES_PER_ROW_GROUP).map((row) => row[name]));
    await setImmediate();
  }
  await table.save(join(out, "meta/episodes/chunk-000/file-000.parquet"));
}

async function saveTasks(out: string, tasks: string[]): Promise<void> {
  // Unless pandas makes `task` the index, LeRobot gives each frame a number for its task and reports no error.
  const pandas = {
    index_columns: ["task"],
    column_indexes: [],
    columns: [
      { name: "task_index", field_name: "task_index", pandas_type: "int64", numpy_type: "int64", metadata: null },
      { name: "task", field_name: "task", pandas_type: "unicode", numpy_type: "object", metadata: null },
    ],
  };
  const columns: Column[] = [
    { name: "task_index", type: "int64", depth: 0 },
    { name: "task", type: "string", depth: 0 },
  ];
  const table = new Table(columns, [{ key: "pandas", value: JSON.stringify(pandas) }]);
  table.add(({ name }) => (name === "task" ? tasks : [...tasks.keys()]));
  await table.save(join(out, "meta/tasks.parquet"));
}

/** An episode's row in `meta/episodes`. Its video files bear its number. */
function episodeRow({ videoKeys, fps }: Dataset, episode: Episode, statistics: FeatureStatistics, dataFile: number) {
  const { index, tasks, firstRow, length } = episode;
  const row: Record<string, unknown> = {
    episode_index: index,
    tasks,
    length,
    dataset_from_index: firstRow,
    dataset_to_index: firstRow + length,
  };
  const place = (prefix: string, number: number) => {
    row[`${prefix}/chunk_index`] = placeOf(number).chunk_index;
    row[`${prefix}/file_index`] = placeOf(number).file_index;
  };
  place("data", dataFile);
  place("meta/episodes", 0);
  for (const key of videoKeys) {
    place(`videos/${key}`, index);
    row[`videos/${key}/from_timestamp`] = 0;
    row[`videos/${key}/to_timestamp`] = length / fps;
  }
  for (const [key, named] of Object.entries(statistics)) {
    for (const [name, value] of Object.entries(named)) row[`stats/${key}/${name}`] = value;
  }
  return row;
}

export function leRobotV3(dataset: Dataset): DatasetWriter {
  const { out, takes, tasks, features } = dataset;
  const rows: Record<string, unknown>[] = [];
  const sizes = { data_files_size_in_mb: DATA_FILE_MB, video_files_size_in_mb: 200 };
  let frames: Table | undefined;
  let dataFile = 0;
  return {
    info: { codebase_version: "v3.0", ...sizes, ...V3_PATHS },
    async add(episode, statistics) {
      rows.push(episodeRow(dataset, episode, statistics, dataFile));
      frames ??= new Table(frameColumns(features));
      frames.add(({ name }) => episode.cells[name]!);
      if (frames.size < DATA_FILE_MB * 1e6 && rows.length < takes.length) return;
      await frames.save(join(out, fillPath(V3_PATHS.data_path, placeOf(dataFile++))));
      frames = undefined;
    },
    async finish() {
      await saveEpisodes(out, rows);
      await saveTasks(out, tasks);
    },
  };
}

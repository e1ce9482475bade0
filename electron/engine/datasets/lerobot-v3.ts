import { constants, copyFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Episode, episodeOf, episodeRow, Totals } from "../../../core/datasets/lerobot/episode.ts";
import { jointsOf } from "../../../core/datasets/lerobot/joints.ts";
import {
  DATA_FILE_MB,
  type Feature,
  infoOf,
  numberedPath,
  requireAlike,
  robotOf,
  tasksOf,
  videoKey,
} from "../../../core/datasets/lerobot/layout.ts";
import { type Column, Table } from "../../../drivers/storage/parquet.ts";
import type { DatasetWriter, KeptTake } from "./format.ts";

const EPISODES_PER_ROW_GROUP = 100;

/** LeRobot declares a feature of shape [1] as a scalar. */
const frameColumns = (features: Record<string, Feature>): Column[] =>
  Object.entries(features).flatMap(([name, { dtype, shape }]) =>
    dtype === "video" ? [] : [{ name, type: dtype, depth: shape[0] === 1 ? 0 : 1 }],
  );

function frameValues({ series, length }: Episode, { name, depth }: Column): unknown[] {
  const dimensions = series[name]!;
  if (depth === 0) return [...dimensions[0]!];
  return Array.from({ length }, (_, frame) => dimensions.map((values) => values[frame]));
}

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
  await table.save(join(out, numberedPath("meta/episodes", 0, "parquet")));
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

async function copyVideos(out: string, take: KeptTake, episode: number): Promise<void> {
  for (const video of take.seal.videos) {
    const path = join(out, numberedPath(`videos/${videoKey(video)}`, episode, "mp4"));
    await mkdir(dirname(path), { recursive: true });
    await copyFile(join(take.folder, video.file), path, constants.COPYFILE_FICLONE);
  }
}

/** What LeRobot has no field for. It is apart from `features`, which must equal LeRobot's own for sets to be merged. */
const notesOn = (takes: KeptTake[]) => ({
  version: 1,
  units: Object.fromEntries(jointsOf(robotOf(takes[0]!)).map(({ name, unit }) => [name, unit])),
  conventions: {
    zero: "The zero of the robot's model. For an SO-101 that is the middle of each joint's range.",
    percent: "0 is closed and 100 is fully open.",
    action: "The goal that was sent to the robot, after its limits were applied.",
  },
  episodes: takes.map(({ id, outcome, seal: { startedAt, source, repeated } }, index) => {
    return { episode_index: index, take: id, startedAt, source, outcome, repeated };
  }),
});

export const writeLeRobotV3: DatasetWriter = async (out, takes, read) => {
  requireAlike(takes);
  const info = infoOf(takes);
  const tasks = tasksOf(takes);
  const taskIndices = new Map(tasks.map((task, index) => [task, index]));
  const totals = new Totals(info.total_frames);
  const episodeRows: Record<string, unknown>[] = [];
  let frames: Table | undefined;
  let dataFile = 0;
  let firstRow = 0;
  for (const [index, take] of takes.entries()) {
    const episode = episodeOf(take, await read(take), { index, firstRow, taskIndex: taskIndices.get(take.seal.task)! });
    firstRow += episode.length;
    totals.add(episode);
    episodeRows.push(episodeRow(episode, dataFile, info.fps));
    await copyVideos(out, take, index);
    frames ??= new Table(frameColumns(info.features));
    frames.add((column) => frameValues(episode, column));
    if (frames.size >= DATA_FILE_MB * 1e6 || index === takes.length - 1) {
      await frames.save(join(out, numberedPath("data", dataFile++, "parquet")));
      frames = undefined;
    }
  }
  await saveEpisodes(out, episodeRows);
  await saveTasks(out, tasks);
  const stats: Record<string, unknown> = {};
  for (const [key, statistics] of totals.statistics()) stats[key] = await setImmediate(statistics);
  for (const [name, value] of Object.entries({ info, stats, reins: notesOn(takes) })) {
    await writeFile(join(out, `meta/${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
  }
};

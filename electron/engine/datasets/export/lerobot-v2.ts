import { join } from "node:path";
import { modalityOf } from "../../../../core/datasets/lerobot/notes.ts";
import { fillPath, placeOf, V2_PATHS } from "../../../../core/datasets/lerobot/paths.ts";
import { Table } from "../../../../drivers/storage/parquet.ts";
import { type Dataset, type DatasetWriter, frameColumns, writeJson, writeText } from "./format.ts";

/** Python reads "1" as an integer, and LeRobot's converter refuses a statistic that is one in only some episodes. */
const withFloats = (line: string) =>
  line.replace(/"count":\[\d+\]|"(?:[^"\\]|\\.)*"(?::\d+)?|-?\d[\d.e+-]*/g, (token) =>
    /^-?\d+$/.test(token) ? `${token}.0` : token,
  );

/** v2.1, which openpi and GR00T read: a table for each episode, and metadata as lines of JSON. */
export function leRobotV2({ out, takes, tasks, features, videoKeys }: Dataset): DatasetWriter {
  const addLines = (name: string, lines: object[]) =>
    writeText(out, `meta/${name}.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(""), "a");
  const totals = {
    total_videos: takes.length * videoKeys.length,
    total_chunks: placeOf(takes.length - 1).chunk_index + 1,
  };
  return {
    info: { codebase_version: "v2.1", ...totals, ...V2_PATHS },
    async add({ index, tasks, length, cells }, stats) {
      const table = new Table(frameColumns(features));
      table.add(({ name }) => cells[name]!);
      await table.save(join(out, fillPath(V2_PATHS.data_path, placeOf(index))));
      await addLines("episodes", [{ episode_index: index, tasks, length }]);
      const line = withFloats(JSON.stringify({ episode_index: index, stats }));
      await writeText(out, "meta/episodes_stats.jsonl", `${line}\n`, "a");
    },
    async finish() {
      await addLines(
        "tasks",
        tasks.map((task, task_index) => ({ task_index, task })),
      );
      await writeJson(out, "meta/modality.json", modalityOf(takes[0]!, features));
    },
  };
}

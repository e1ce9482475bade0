// Datasets as other people's software leaves them, and ways to read an export back.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readRows, Table } from "../../drivers/storage/parquet.ts";
import { exportCollection } from "../../electron/engine/datasets/export.ts";
import { Workbench } from "../../electron/engine/datasets/workbench.ts";
import { NumberedRig } from "./numbered-rig.ts";
import { numbersIn, range, scratchFolder } from "./recording.ts";

export async function workbenchOn(folder = join(scratchFolder(), "collection"), collections = undefined) {
  const bench = new Workbench({ cache: scratchFolder(), collections });
  onTestFinished(() => bench.close());
  await bench.open(folder);
  return { bench, folder, takes: () => bench.store.getState().takes };
}

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Encodes pictures that bear these numbers, with ffmpeg's own defaults unless `options` has others. */
export function numberedVideo(path, numbers, options = "-c:v libx264", fps = 30) {
  const rig = new NumberedRig({ cameras: ["top"] });
  const pictures = numbers.map((number) => {
    rig.frame = number;
    return rig.capture(1).find(([stream]) => stream === "top")[1].i420;
  });
  mkdirSync(dirname(path), { recursive: true });
  const args = `-v error -y -f rawvideo -video_size 128x96 -framerate ${fps} -i - ${options}`.split(" ");
  execFileSync("ffmpeg", [...args, path], { input: Buffer.concat(pictures), stdio: "pipe" });
}

/** `columns` maps a name to its type, its depth of lists, and its cell for each row's number. */
export async function writeTable(path, numbers, columns) {
  const table = new Table(Object.entries(columns).map(([name, [type, depth]]) => ({ name, type, depth })));
  table.add(({ name }) => numbers.map(columns[name][2]));
  await table.save(path);
}

export const CAMERA = "observation.images.top";
export const tablePath = (root, episode) => join(root, `data/chunk-000/episode_00000${episode}.parquet`);
export const videoPath = (root, episode) => join(root, `videos/chunk-000/${CAMERA}/episode_00000${episode}.mp4`);
export const numbersOf = (episode) => range(100 * episode, 10 + episode);

/** A v2.1 set in which each row's state starts with the number on its picture. */
export async function v21Set({ episodes = 2, info = {}, columns = {}, video = undefined } = {}) {
  const root = join(scratchFolder(), "set");
  const fps = info.fps ?? 30;
  const joints = { dtype: "float32", shape: [2], names: { motors: ["a", "b"] } };
  const features = {
    "observation.state": joints,
    action: joints,
    ...(video !== null && { [CAMERA]: { dtype: "video" } }),
  };
  const declared = { codebase_version: "v2.1", fps, total_episodes: episodes, ...info };
  put(join(root, "meta/info.json"), JSON.stringify({ ...declared, features: { ...features, ...info.features } }));
  const lines = (line) =>
    range(0, episodes)
      .map((episode) => `${JSON.stringify(line(episode))}\n`)
      .join("");
  put(
    join(root, "meta/tasks.jsonl"),
    lines((task_index) => ({ task_index, task: `Task ${task_index}` })),
  );
  put(
    join(root, "meta/episodes.jsonl"),
    lines((episode_index) => ({ episode_index, tasks: [`Task ${episode_index}`] })),
  );
  for (const episode of range(0, episodes)) {
    const all = {
      "observation.state": ["float32", 1, (n) => [n, n / 7]],
      action: ["float32", 1, (n) => [n + 1, -n / 7]],
      timestamp: ["float32", 0, (_, row) => row / fps],
      episode_index: ["int64", 0, () => episode],
      task_index: ["int64", 0, () => episode],
      ...columns,
    };
    await writeTable(
      tablePath(root, episode),
      numbersOf(episode),
      Object.fromEntries(Object.entries(all).filter(([, column]) => column)),
    );
    if (video !== null) numberedVideo(videoPath(root, episode), numbersOf(episode), video, fps);
  }
  return root;
}

export const filesIn = (folder, ending = "") =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(ending))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

export async function rowsIn(dataset) {
  const rows = [];
  for (const table of filesIn(join(dataset, "data"), ".parquet"))
    for await (const row of readRows(table)) rows.push(row);
  return rows;
}

export async function exported(folder, request = {}) {
  const result = await exportCollection({
    folder,
    format: "lerobot-v3",
    out: join(scratchFolder(), "set"),
    ...request,
  });
  const videos = (key) => filesIn(result.out, ".mp4").filter((path) => path.includes(`${key}/`));
  return {
    ...result,
    videos,
    rows: await rowsIn(result.out),
    meta: (name) => JSON.parse(readFileSync(join(result.out, `meta/${name}.json`), "utf8")),
    pictures: (key = CAMERA) => videos(key).flatMap(numbersIn),
  };
}

export const statesIn = (rows) => rows.map((row) => Math.round(row["observation.state"][0]));

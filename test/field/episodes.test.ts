import { join } from "node:path";
import { expect, test } from "vitest";
import { exported, filesIn, rowsIn, workbenchOn } from "../support/datasets.ts";
import { frameHashes } from "../support/frames.ts";
import { playInChromium } from "../support/playback.ts";
import { episodesFolder, leRobotSets } from "./episodes-data.ts";

const picturesIn = (dataset, key) =>
  filesIn(dataset, ".mp4")
    .filter((path) => path.includes(`/${key}/`))
    .flatMap((path) => frameHashes(path));

test.each(leRobotSets())("%s imports, plays, and exports with the same numbers and pictures", async (name) => {
  const source = join(episodesFolder(), name);
  const { bench, folder, takes } = await workbenchOn();
  await bench.import(source);
  const original = await rowsIn(source);
  for (const format of ["lerobot-v3", "lerobot-v2.1"]) {
    const { out, rows, meta } = await exported(folder, { format });
    // Episodes are numbered afresh, since a partial set has gaps.
    for (const key of Object.keys(original[0]).filter((key) => !["index", "episode_index"].includes(key))) {
      const kept = key === "timestamp" && "source_timestamp" in rows[0] ? "source_timestamp" : key;
      expect(
        rows.map((row) => row[kept]),
        key,
      ).toEqual(original.map((row) => row[key]));
    }
    const cameras = Object.keys(meta("info").features).filter((key) => picturesIn(source, key).length > 0);
    expect(filesIn(out, ".mp4")).toHaveLength(cameras.length * takes().length);
    for (const key of cameras) expect(picturesIn(out, key), key).toEqual(picturesIn(source, key));
  }
  for (const { id, frames, fps } of takes()) {
    const played = await playInChromium(bench, id, [frames - 1, 1]);
    expect(played.length).toBeGreaterThan(0);
    for (const { duration } of played) expect(duration * fps).toBeCloseTo(frames, 1);
  }
});

test("three views of one long run are one take, and clips of different runs are not", async () => {
  const { bench, takes } = await workbenchOn();
  for (const name of ["long_clean_table", "so101_phase_clips"]) await bench.import(join(episodesFolder(), name));
  expect(takes().map(({ frames, fps }) => [frames, fps])).toEqual([
    [1277, 30],
    [231, 30],
    [160, 10],
  ]);
  expect((await bench.review(takes()[0].id)).videos).toHaveLength(3);
});

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { takeFolder } from "../../../../drivers/storage/collection.ts";
import { checkCollection } from "../../../../electron/engine/datasets/check.ts";
import { exportCollection } from "../../../../electron/engine/datasets/export.ts";
import { Jobs } from "../../../../electron/engine/datasets/jobs.ts";
import { collecting, range, scratchFolder } from "../../../support/recording.ts";

function exporting(folder) {
  const parent = scratchFolder();
  const out = join(parent, "set");
  const request = { folder, format: "lerobot-v3", out };
  return {
    parent,
    out,
    request,
    run: (more = {}) => exportCollection({ ...request, ...more }),
    meta: (name) => JSON.parse(readFileSync(join(out, `meta/${name}.json`), "utf8")),
    rows: async () =>
      parquetReadObjects({ file: await asyncBufferFromFile(join(out, "data/chunk-000/file-000.parquet")) }),
  };
}

test("an export has the complete, kept takes, with their video unchanged and an SO-101 in LeRobot's units", async () => {
  const { collector, folder, record } = collecting();
  const [first, discarded, interrupted, last] = [await record(4), await record(5), await record(6), await record(7)];
  await collector.edit([discarded.take], { discarded: true });
  await collector.edit([last.take], { outcome: "failure" });
  rmSync(join(takeFolder(folder, interrupted.take), "take.json"));
  const { out, run, meta, rows } = exporting(folder);

  expect(await run({ includeFailures: true })).toMatchObject({
    out,
    episodes: 2,
    frames: 11,
    skipped: { discarded: 1, incomplete: 1 },
  });
  expect(
    (await rows()).map((row) => [row["observation.state"][0], row.action[0], row.action[5]].map(Math.round)),
  ).toEqual([...range(first.first, 4), ...range(last.first, 7)].map((n) => [n, n + 1, 25]));
  expect(readFileSync(join(out, "videos/observation.images.wrist/chunk-000/file-001.mp4"))).toEqual(
    readFileSync(join(takeFolder(folder, last.take), "wrist.mp4")),
  );
  expect(meta("info").robot_type).toBe("so_follower");
  expect(meta("reins")).toMatchObject({
    units: { "shoulder_pan.pos": "deg", "gripper.pos": "percent" },
    episodes: [{ take: first.take }, { take: last.take, outcome: "failure" }],
  });
});

test("another robot keeps its name and SI units", async () => {
  const { folder, record } = collecting({ name: "ur5e", joints: ["base", "fingers"], cameras: [] });
  await record(2);
  const { run, meta, rows } = exporting(folder);
  await run();
  expect(meta("info")).toMatchObject({
    robot_type: "ur5e",
    features: { action: { names: ["base.pos", "fingers.pos"] } },
  });
  expect((await rows())[0].action).toEqual([Math.PI / 180, 0.3].map(Math.fround));
});

test("a camera's statistics are those of its decoded video", async () => {
  const { folder, record } = collecting({ cameras: ["top"] });
  const { take } = await record(40);
  const { run, meta } = exporting(folder);
  await run();
  const video = join(takeFolder(folder, take), "top.mp4");
  const rgb = execFileSync("ffmpeg", ["-v", "error", "-i", video, "-pix_fmt", "rgb24", "-f", "rawvideo", "-"], {
    maxBuffer: 1e7,
  });
  const { mean, std } = meta("stats")["observation.images.top"];
  for (const channel of [0, 1, 2]) {
    const levels = rgb.filter((_, i) => i % 3 === channel);
    const moment = (power) => levels.reduce((sum, level) => sum + (level / 255) ** power, 0) / levels.length;
    expect(Math.abs(mean[channel][0][0] - moment(1))).toBeLessThan(0.01);
    expect(Math.abs(std[channel][0][0] - Math.sqrt(moment(2) - moment(1) ** 2))).toBeLessThan(0.01);
  }
});

test.each([
  [{ cameras: ["overhead"] }, "different cameras"],
  [{ width: 64 }, "different cameras"],
  [{ joints: ["a", "b"] }, "different axes"],
  [{ name: "koch" }, "different robots"],
])("takes from a rig changed by %j are not mixed in", async (change, message) => {
  const { collector, folder, record } = collecting();
  await record(2);
  await collector.close();
  await collecting(change, folder).record(2);
  const { parent, run } = exporting(folder);
  await expect(run()).rejects.toThrow(message);
  expect(readdirSync(parent)).toEqual([]);
});

test.each([
  ["wrist.mp4", "has changed", (path) => writeFileSync(path, readFileSync(path).fill(7, 1500, 1501))],
  ["take.mcap", "bytes", (path) => truncateSync(path, 3000)],
  ["overhead.mp4", "is missing", (path) => rmSync(path)],
  ["take.json", "is damaged", (path) => truncateSync(path, 30)],
])("damage to %s is found by the check, and stops an export until the take is discarded", async (file, words, harm) => {
  const { collector, folder, record } = collecting();
  await record(3);
  const { take } = await record(20);
  harm(join(takeFolder(folder, take), file));
  const [sound, damaged] = await checkCollection(folder);
  expect([sound.complete, sound.findings, damaged.complete]).toEqual([true, [], false]);
  expect(damaged.findings[0]).toMatch(new RegExp(`${file}.*${words}`));
  const { parent, run } = exporting(folder);
  await expect(run()).rejects.toThrow(`Take ${take} is damaged`);
  expect(readdirSync(parent)).toEqual([]);
  await collector.edit([take], { discarded: true });
  expect(await run()).toMatchObject({ episodes: 1 });
});

test("an export fills an empty folder, and overwrites nothing", async () => {
  const { folder, record } = collecting({ cameras: [] });
  await record(2);
  const { parent, out, run, meta } = exporting(folder);
  writeFileSync(out, "mine");
  await expect(run()).rejects.toThrow("already exists");
  rmSync(out);
  mkdirSync(out);
  await run();
  await record(2);
  await expect(run()).rejects.toThrow("already exists");
  expect([meta("info").total_episodes, readdirSync(parent)]).toEqual([1, ["set"]]);
});

test("an export job shows progress, and leaves nothing when it is cancelled", async () => {
  const { folder, record } = collecting();
  for (const frames of [2, 3, 4]) await record(frames);
  const { parent, request } = exporting(folder);
  const jobs = new Jobs();
  const run = () => jobs.run("export", request.out, (watched) => exportCollection(request, watched));
  const unsubscribe = jobs.store.subscribe(({ jobs: [job] }) => job.done === 2 && job.total === 3 && jobs.cancel());
  await expect(run()).rejects.toThrow("cancelled");
  expect(readdirSync(parent)).toEqual([]);
  unsubscribe();
  await run();
  expect(jobs.store.getState().jobs).toMatchObject([
    { status: "cancelled" },
    { status: "done", summary: expect.stringContaining("3 episodes") },
  ]);
});

test("takes marked as failed are left out and counted, and a task cannot become markup in the card", async () => {
  const { collector, folder, record } = collecting({ cameras: [] });
  const task = "Sort\n```\n<img src=x>\n---";
  await record(2, task);
  await collector.edit([(await record(3)).take], { outcome: "failure" });
  const { out, run } = exporting(folder);
  expect(await run()).toMatchObject({
    frames: 2,
    skipped: { failed: 1 },
    summary: expect.stringContaining("1 marked as failed"),
  });
  const card = readFileSync(join(out, "README.md"), "utf8");
  expect(card).toContain(JSON.stringify(task));
  expect(card.replace(/^```text\n[\s\S]*?^```$/gm, "")).not.toContain("<img");
});

import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { takeFolder } from "../../drivers/storage/collection.ts";
import { readTakeLog } from "../../drivers/storage/take-folder.ts";
import { exportCollection } from "../../electron/engine/datasets/export.ts";
import { collecting, range, scratchFolder } from "../support/recording.ts";
import { askPeer, LEROBOT, pythonWith } from "./install.ts";

let python: string;
beforeAll(async () => {
  python = await pythonWith(LEROBOT);
});

/** Takes of awkward lengths and several tasks, with a discarded one among them. */
async function exportNumberedTakes() {
  const { collector, folder, record } = collecting({ width: 640, height: 480 });
  const kept = [];
  for (const [frames, task] of [
    [61, "Stack the blocks"],
    [20, "A slip"],
    [1, 'Räume den "Würfel" auf'],
    [200, "Stack the blocks"],
    [7, "42"],
  ]) {
    const take = await record(frames, task);
    if (task === "A slip") await collector.edit([take.take], { discarded: true });
    else kept.push({ ...take, task });
  }
  const { out } = await exportCollection({ folder, format: "lerobot-v3", out: join(scratchFolder(), "set") });
  return { out, kept };
}

test("LeRobot loads an export and finds its tables and statistics right", async () => {
  const { out } = await exportNumberedTakes();
  expect(await askPeer(python, "check_lerobot.py", out)).toEqual({ ok: true, episodes: 4, frames: 269, problems: [] });
});

test.each(["torchcodec", "pyav"])("through LeRobot and %s, each row has its own pictures", async (decoder) => {
  const { out, kept } = await exportNumberedTakes();
  const { robotType, rows } = await askPeer(python, "read_numbered_rows.py", out, decoder);
  expect(robotType).toBe("so_follower");
  expect(
    rows.map(({ task, pictures, state, action }) => [task, pictures, [state[0], action[0], state[5]].map(Math.round)]),
  ).toEqual(
    kept.flatMap(({ task, first, frames }) => range(first, frames).map((n) => [task, [n, n + 10_000], [n, n + 1, 25]])),
  );
});

test("Python's MCAP reader opens a take, both saved and as a crash would leave it", async () => {
  const { rig, collector, folder } = collecting();
  const { take } = await collector.start({ task: "Wave", source: "command" });
  const path = takeFolder(folder, take);
  collector.note({ kind: "step", skill: "wave" });
  rig.advance(30);
  await expect.poll(async () => (await readTakeLog(path)).rows.length, { timeout: 30_000 }).toBe(30);
  const unfinished = join(scratchFolder(), "take.mcap");
  copyFileSync(join(path, "take.mcap"), unfinished);
  await collector.finish();

  for (const file of [join(path, "take.mcap"), unfinished]) {
    const { indexed, header, messages } = await askPeer(python, "read_mcap.py", file);
    expect(indexed).toBe(file !== unfinished);
    expect(header).toMatchObject({ version: 1, task: "Wave", robot: { name: "so101" } });
    expect(messages["/frames"].map(({ index }) => index)).toEqual(range(0, 30));
    expect(messages["/robot"]).toHaveLength(200);
    expect(messages["/events"]).toEqual([{ kind: "step", skill: "wave", time: 0 }]);
  }
});

test("what the command line records from the simulated rig, LeRobot loads", async () => {
  const [home, folder, out] = ["home", "takes", "set"].map((name) => join(scratchFolder(), name));
  const reins = async (...args) => {
    const env = { ...process.env, REINS_HOME: home };
    const { stdout } = await promisify(execFile)(process.execPath, ["dist/cli.cjs", ...args, "--json"], { env });
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  const rig = ["--rig", "sim", "--into", folder];
  const recorded = await reins("record", ...rig, "--task", "Move about", "--takes", "2", "--seconds", "2");
  expect(recorded).toMatchObject([{ frames: 60 }, { frames: 60 }]);
  expect(await reins("check", folder)).toMatchObject([
    { takes: recorded.map(({ take }) => ({ id: take, frames: 60, complete: true })) },
  ]);
  expect(await reins("export", folder, "--format", "lerobot-v3", "--out", out)).toMatchObject([
    { episodes: 2, frames: 120 },
  ]);
  expect(await askPeer(python, "check_lerobot.py", out)).toEqual({ ok: true, episodes: 2, frames: 120, problems: [] });
});

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listTakes, takeFolder } from "../../../../drivers/storage/collection.ts";
import { readSeal, readTakeLog, surveyTake } from "../../../../drivers/storage/take-folder.ts";
import { collectRouter } from "../../../../electron/api/routers/collect.ts";
import { collecting, numbersIn, range } from "../../../support/recording.ts";

const request = { task: "Sort" };

test("every one of the 65,536 depths comes back from ffmpeg exactly as it went in", async () => {
  const { rig, collector, folder } = collecting({ cameras: ["wrist"] });
  const depthAt = (frame) => Uint16Array.from({ length: 99 * 75 }, (_, i) => (frame * 99 * 75 + i) * 40_503);
  const onFrame = (listener) =>
    rig.events.on("wrist", ({ time }) => listener({ time, millimetres: depthAt(rig.frame - 1) }));
  rig.cameras[0].depth = { width: 99, height: 75, onFrame };
  const { take, saved } = await collector.start({ ...request, frames: 12 });
  rig.advance(13);
  await saved;

  const path = takeFolder(folder, take);
  const args = ["-v", "error", "-i", join(path, "wrist_depth.mp4"), "-f", "rawvideo", "-pix_fmt", "gray16le", "-"];
  const sent = Buffer.concat(range(0, 12).map((frame) => Buffer.from(depthAt(frame).buffer)));
  expect(execFileSync("ffmpeg", args).equals(sent)).toBe(true);
  expect(readSeal(path).videos[1]).toMatchObject({ kind: "depth", unit: "mm" });
  expect((await surveyTake(path)).frames).toBe(12);
});

test("six cameras, two arms and a pushed signal share one grid, and the take says how it was made", async () => {
  const cameras = range(0, 6).map((i) => `cam${i}`);
  const { rig, collector, folder } = collecting({ cameras, joints: range(0, 14).map((i) => `joint${i}`) });
  rig.robot.groups = [0, 7].flatMap((first) => [
    { name: `arm${first}`, kind: "arm", axes: range(first, 6) },
    { name: `gripper${first}`, kind: "gripper", axes: [first + 6] },
  ]);
  rig.calibration = { zero: [0.1] };
  rig.cameras[0].settings = { exposure: 150 };
  const { signals } = collectRouter(collector).createCaller({ role: "operator" });
  await signals.declare({ name: "force", channels: [{ name: "z", unit: "N" }], rate: 60 });
  await expect(signals.push({ name: "force", samples: [{ values: [1, 2] }] })).rejects.toThrow("needs 1 values");
  await expect(signals.declare({ name: "state", channels: [{ name: "z", unit: "" }], rate: 1 })).rejects.toThrow(
    "taken",
  );

  const { take, saved } = await collector.start({ ...request, operator: " day shift ", frames: 20 });
  for (const frame of range(0, 21)) {
    await signals.push({ name: "force", samples: [{ values: [frame - 0.5] }, { values: [frame] }] });
    rig.advance(1);
  }
  await saved;

  const path = takeFolder(folder, take);
  const { header, rows } = await readTakeLog(path);
  expect(header).toMatchObject({ operator: "day shift", calibration: { zero: [0.1] } });
  expect(header.videos[0].settings).toEqual({ exposure: 150, fps: 30 });
  expect(header.columns.at(-1)).toMatchObject({ name: "force", names: ["z"], units: ["N"] });
  expect(rows.map(({ values }) => [values.state.length, ...values.force])).toEqual(range(0, 20).map((n) => [14, n]));
  for (const [i, name] of cameras.entries())
    expect(numbersIn(join(path, `${name}.mp4`))).toEqual(range(10_000 * i, 20));
});

test.each([
  ["wrist camera froze 0.7 s at 0:01", (frame) => frame >= 30 && frame < 51],
  ["wrist camera gave 20 frames a second, not 30, from 0:00", (frame) => frame % 3 === 1],
])("%s: warned of live, and listed with the take", async (message, lost) => {
  const { rig, collector, folder, state } = collecting();
  await collector.start(request);
  for (const frame of range(0, 90)) {
    rig.silent = new Set(lost(frame) ? ["wrist"] : []);
    rig.advance(1);
  }
  const finding = expect.objectContaining({ message, stream: "camera/wrist" });
  await expect.poll(() => state().warnings, { timeout: 4000 }).toContainEqual(finding);
  await collector.finish();
  expect((await listTakes(folder))[0].verdict.findings).toContainEqual(finding);
});

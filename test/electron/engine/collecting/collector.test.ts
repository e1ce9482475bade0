import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { McapIndexedReader, TempBuffer } from "@mcap/core";
import { expect, test, vi } from "vitest";
import { listTakes, takeFolder } from "../../../../drivers/storage/collection.ts";
import { readTakeLog } from "../../../../drivers/storage/take-folder.ts";
import { collecting, numbersIn, range, scratchFolder } from "../../../support/recording.ts";

const request = { task: "Stack the blocks", source: "teleop" };
const degrees = (radians) => Math.round((radians * 180) / Math.PI);

test("a counted take has exactly that many rows, each with its own pictures, state and actions", async () => {
  const { folder, record, state } = collecting();
  await record(5);
  const { take, frames, first } = await record(45);

  const path = takeFolder(folder, take);
  expect(frames).toBe(45);
  expect(numbersIn(join(path, "overhead.mp4"))).toEqual(range(first, 45));
  expect(numbersIn(join(path, "wrist.mp4"))).toEqual(range(first + 10_000, 45));
  const { rows } = await readTakeLog(path);
  expect(rows.map(({ values }) => [values.state[0], values.sent[0], values.asked[0]].map(degrees))).toEqual(
    range(first, 45).map((n) => [n, n + 1, n + 2]),
  );
  expect(rows.flatMap((row) => row.repeated)).toEqual([]);
  expect(state()).toMatchObject({ phase: { kind: "idle" }, error: null, takes: [{ frames: 5 }, { id: take }] });
  expect(state().freeBytes).toBeGreaterThan(0);
});

test("the log opens in an indexed MCAP reader, with every sample and event", async () => {
  const { rig, collector, folder } = collecting();
  await collector.start({ task: "Wave", source: "command" });
  rig.advance(15);
  collector.note({ kind: "step", skill: "wave" });
  rig.advance(15);
  const { take, frames } = await collector.finish({ outcome: "success" });

  const readable = new TempBuffer(readFileSync(join(takeFolder(folder, take), "take.mcap")));
  const reader = await McapIndexedReader.Initialize({ readable });
  const messages = async (topic) => {
    const found = [];
    for await (const { data } of reader.readMessages({ topics: [topic] })) found.push(JSON.parse(Buffer.from(data)));
    return found;
  };
  expect(frames).toBe(30);
  expect(await messages("/frames")).toHaveLength(30);
  expect(await messages("/robot")).toHaveLength(200);
  expect(await messages("/events")).toEqual([{ kind: "step", skill: "wave", time: 0.5 }]);
  expect(await listTakes(folder)).toMatchObject([{ task: "Wave", source: "command", outcome: "success" }]);
});

test("after this process is frozen, what it is handed late and stream by stream is all kept", async () => {
  const { rig, collector, folder } = collecting();
  await collector.start(request);
  rig.advance(10);
  const late = rig.capture(30);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  const finished = collector.finish();
  for (const name of ["robot", "wrist", "overhead"]) {
    await new Promise((resolve) => setTimeout(resolve));
    rig.deliver(late.filter(([stream]) => stream === name));
  }
  const { take } = await finished;
  expect(numbersIn(join(takeFolder(folder, take), "overhead.mp4"))).toEqual(range(0, 40));
});

test("a camera that freezes or dies is repeated and flagged, with its true time, and the take goes on", async () => {
  const { rig, collector, folder, state } = collecting();
  const { take, saved } = await collector.start({ ...request, frames: 60 });
  rig.advance(10);
  rig.silent.add("overhead");
  rig.advance(21);
  rig.silent = new Set(["wrist"]);
  rig.advance(30);
  await saved;

  const path = takeFolder(folder, take);
  expect(numbersIn(join(path, "overhead.mp4"))).toEqual([...range(0, 10), ...Array(21).fill(9), ...range(31, 29)]);
  const { rows } = await readTakeLog(path);
  expect(rows.filter((row) => row.repeated.includes("camera/overhead")).map((row) => row.index)).toEqual(range(10, 21));
  expect(rows[30].captured["camera/overhead"]).toBeCloseTo(9 / 30, 6);
  expect(state().takes[0].repeated).toEqual({ robot: 0, "camera/overhead": 21, "camera/wrist": 29 });
});

test("an encoder that falls far behind gets flagged repeats, so that pictures do not pile up", async () => {
  const { folder, record } = collecting({ cameras: ["overhead"], width: 1920, height: 1080 });
  const { take } = await record(60);
  const { rows } = await readTakeLog(takeFolder(folder, take));
  const fresh = rows.filter((row) => row.repeated.length === 0).length;
  expect(fresh).toBeGreaterThan(30);
  expect(fresh * 1920 * 1080 * 1.5).toBeLessThan(135e6);
  expect(numbersIn(join(takeFolder(folder, take), "overhead.mp4"))).toEqual(
    range(0, 60).map((n) => Math.min(n, fresh - 1)),
  );
});

test("a discarded take can be restored, and edits are there when the collection is opened again", async () => {
  const { rig, collector, folder, state } = collecting();
  await collector.start(request);
  rig.advance(6);
  const { take } = await collector.discard();
  expect(await listTakes(folder)).toMatchObject([{ id: take, discarded: true, complete: true, frames: 6 }]);
  await collector.edit([take], { discarded: false, outcome: "failure" });
  expect(state().takes).toMatchObject([{ discarded: false, outcome: "failure" }]);
  expect(await listTakes(folder)).toEqual(state().takes);
  await expect(collector.edit(["nothing"], { discarded: true })).rejects.toThrow('no take "nothing"');
});

test("closing saves a running take and frees the collection for another engine", async () => {
  const first = collecting();
  const second = collecting({}, first.folder);
  await first.collector.start(request);
  first.rig.advance(8);
  await expect(second.record(3)).rejects.toThrow("Another Reins is recording into");
  await first.collector.close();
  await second.record(3);
  expect(second.state().takes).toMatchObject([
    { id: expect.stringMatching(/^00001-/), frames: 8, complete: true },
    { id: expect.stringMatching(/^00002-/), frames: 3, complete: true },
  ]);
});

test("nothing is created before the first take, and calls that make no sense are refused", async () => {
  const { rig, collector, folder } = collecting();
  await collector.open(folder);
  await expect(collector.finish()).rejects.toThrow("No take is being recorded");
  await expect(collector.start({ ...request, task: " " })).rejects.toThrow("Say what the task is");
  await expect(collector.start({ ...request, frames: 0 })).rejects.toThrow("at least one frame");
  expect(existsSync(folder)).toBe(false);
  await collector.start(request);
  rig.advance(2);
  await expect(collector.start(request)).rejects.toThrow("A take is being recorded");
  await expect(collector.open(scratchFolder())).rejects.toThrow("A take is being recorded");
});

test("without ffmpeg a take is refused with the cause, and leaves nothing", async () => {
  const { collector, folder, state } = collecting();
  vi.stubEnv("PATH", scratchFolder());
  await expect(collector.start(request).finally(vi.unstubAllEnvs)).rejects.toThrow("Recording needs ffmpeg");
  expect(state()).toMatchObject({ phase: { kind: "idle" }, takes: [], error: expect.stringContaining("ffmpeg") });
  expect(readdirSync(join(folder, "takes"))).toEqual([]);
});

test("a camera's name stays a name, and its pictures must have its size", async () => {
  const { rig, collector, folder, record } = collecting({ cameras: ["../left cam"] });
  const { take } = await record(2);
  expect(readdirSync(takeFolder(folder, take)).sort()).toEqual(["___left_cam.mp4", "take.json", "take.mcap"]);
  const { saved } = await collector.start(request);
  rig.cameras[0].width = 64;
  rig.advance(2);
  await expect(saved).rejects.toThrow("not 128x96");
  await expect(collecting({ cameras: ["Top", "top"] }).record(2)).rejects.toThrow("too much alike");
});

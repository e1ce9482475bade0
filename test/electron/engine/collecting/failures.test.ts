import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, fstatSync, readdirSync, statSync, truncateSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { listTakes, takeFolder } from "../../../../drivers/storage/collection.ts";
import { tryLock } from "../../../../drivers/storage/lock.ts";
import { checkCollection } from "../../../../electron/engine/datasets/check.ts";
import { collecting, numbersIn, range, scratchFolder } from "../../../support/recording.ts";

const request = { task: "Stack the blocks", source: "teleop" };
const whole = { complete: true, findings: [] };
const patiently = { timeout: 30_000 };

/** Puts `replacement(callOriginal, file)` in place of a method of every open file. */
async function interceptFiles(method, replacement) {
  const handle = await open(process.execPath);
  const prototype = Object.getPrototypeOf(handle);
  await handle.close();
  const original = prototype[method];
  const spy = vi.spyOn(prototype, method).mockImplementation(function (...args) {
    return replacement(() => original.apply(this, args), this);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Starts a recorder in a process group of its own, and returns when its second take has 60 frames on disk. */
async function recorderProcess(folder) {
  const outfile = join(scratchFolder(), "recorder.cjs");
  await build({ entryPoints: ["test/support/record-until-killed.ts"], outfile, bundle: true, platform: "node" });
  const child = spawn(process.execPath, [outfile, folder], { detached: true, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(createInterface(child.stdout), "line");
  await expect.poll(async () => (await listTakes(folder))[1].frames, patiently).toBeGreaterThanOrEqual(60);
  return child;
}

test("after kill -9 saved takes are whole, the running one opens as incomplete, and the lock is free", async () => {
  const folder = scratchFolder();
  const child = await recorderProcess(folder);
  expect(await tryLock(folder)).toBeUndefined();
  child.kill("SIGKILL");
  await once(child, "exit");

  const [saved, interrupted] = await checkCollection(folder);
  expect(saved).toMatchObject({ ...whole, frames: 10 });
  expect(interrupted).toMatchObject({ complete: false, task: "Interrupted", findings: [expect.any(String)] });
  expect(interrupted.frames).toBeGreaterThanOrEqual(60);
  const numbers = numbersIn(join(takeFolder(folder, interrupted.id), "overhead.mp4"));
  expect(numbers.slice(0, interrupted.frames)).toEqual(range(numbers[0], interrupted.frames));
  expect((await collecting({}, folder).record(2)).take).toMatch(/^00003-/);
});

test("Ctrl+C, which a terminal sends to the whole process group, leaves the encoders to finish the take", async () => {
  const folder = scratchFolder();
  const child = await recorderProcess(folder);
  process.kill(-child.pid, "SIGINT");
  await once(child, "exit");
  expect(await checkCollection(folder)).toMatchObject([whole, whole]);
});

test("when the power fails, what was reported saved is whole and the running take has lost under a second", async () => {
  const syncedBytes = new Map();
  const syncedNames = new Map();
  const { rig, collector, folder: parent, record } = collecting({}, scratchFolder());
  const folder = join(parent, "new", "collection");
  const pathsUnder = (root) => [root, ...readdirSync(root, { recursive: true }).map((name) => join(root, name))];
  for (const method of ["sync", "datasync"]) {
    await interceptFiles(method, async (sync, file) => {
      const stats = fstatSync(file.fd);
      const path = stats.isDirectory() && pathsUnder(parent).find((path) => statSync(path).ino === stats.ino);
      const names = path && readdirSync(path);
      await sync();
      if (path) syncedNames.set(path, names);
      else syncedBytes.set(stats.ino, stats.size);
    });
  }
  /** What a disk would hold that kept only synced bytes, and only names in synced folders. */
  const afterPowerCut = () => {
    const copy = scratchFolder();
    const keep = (from, to) => {
      for (const name of syncedNames.get(from) ?? []) {
        const stats = statSync(join(from, name));
        if (stats.isDirectory()) keep(join(from, name), join(to, name));
        else {
          cpSync(join(from, name), join(to, name));
          truncateSync(join(to, name), syncedBytes.get(stats.ino) ?? 0);
        }
      }
    };
    keep(parent, copy);
    return checkCollection(join(copy, "new", "collection"));
  };

  await collector.open(folder);
  await collector.edit([(await record(20)).take], { outcome: "success" });
  await record(9);
  expect(await afterPowerCut()).toMatchObject([{ ...whole, frames: 20, outcome: "success" }, whole]);
  await collector.start(request);
  rig.advance(90);
  await expect.poll(async () => (await afterPowerCut())[2]?.frames, patiently).toBeGreaterThanOrEqual(80);
});

test("a full disk ends the take with the cause, keeps what it had, and recording can go on later", async () => {
  const { rig, collector, folder, record, state } = collecting();
  await record(10);
  const { saved } = await collector.start(request);
  onTestFinished(rig.play());
  await expect.poll(async () => (await listTakes(folder))[1].frames, patiently).toBeGreaterThanOrEqual(15);
  const full = await interceptFiles("write", async () => {
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  });
  await expect(saved).rejects.toThrow(`The disk that holds ${folder} is full`);
  expect(state()).toMatchObject({ phase: { kind: "idle" }, error: expect.stringContaining("is full") });
  expect(state().takes[1].frames).toBeGreaterThanOrEqual(15);
  full.mockRestore();
  await record(4);
  expect(await checkCollection(folder)).toMatchObject([whole, { complete: false }, whole]);
});

test("a take whose sync failed is not reported saved, even if later syncs succeed", async () => {
  const { folder, record } = collecting();
  let failures = 1;
  await interceptFiles("datasync", (sync) => (failures-- > 0 ? Promise.reject(new Error("EIO: i/o error")) : sync()));
  await expect(record(10)).rejects.toThrow("EIO");
  expect(await listTakes(folder)).toMatchObject([{ complete: false }]);
});

test("a dead encoder ends the take with the cause, and touches no saved take", async () => {
  const { rig, collector, folder, record, state } = collecting({ cameras: ["wrist"] });
  await record(10);
  const { saved } = await collector.start(request);
  rig.advance(20);
  const encoder = execFileSync("pgrep", ["-P", String(process.pid), "-x", "ffmpeg"], { encoding: "utf8" });
  process.kill(Number(encoder), "SIGKILL");
  await expect(saved).rejects.toThrow("encoder of the wrist camera stopped");
  expect(state().error).toContain("killed by SIGKILL");
  expect(await checkCollection(folder)).toMatchObject([whole, { complete: false }]);
});

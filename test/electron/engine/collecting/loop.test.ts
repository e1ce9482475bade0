import { execFileSync } from "node:child_process";
import { open } from "node:fs/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { collectRouter, loopRouter } from "../../../../electron/api/routers/collect.ts";
import { CollectingLoop } from "../../../../electron/engine/collecting/loop.ts";
import { collecting, scratchFolder } from "../../../support/recording.ts";

const patiently = { timeout: 30_000 };

function looping() {
  const parts = collecting();
  const onReset = vi.fn();
  const loop = new CollectingLoop({ collector: parts.collector, clock: parts.rig.clock, onReset });
  onTestFinished(() => loop.close());
  onTestFinished(parts.rig.play());
  const run = () => loop.store.getState().run;
  const recording = (number) =>
    expect.poll(() => parts.state().phase.frames > 2 && parts.state().phase.take, patiently).toMatch(`0000${number}-`);
  return { ...parts, loop, api: loopRouter(loop).createCaller({ role: "operator" }), onReset, run, recording };
}

const quick = { task: "Sort", countdownSeconds: 0.1, resetSeconds: 0.1 };

test("an operator keeps, redoes and fails takes until the target, with cues and a ghost", async () => {
  const { api, collector, state, run, recording, onReset } = looping();
  const firstCue = (await api.cues()).next();
  await api.start({ ...quick, target: 2, operator: "day shift" });
  expect((await firstCue).value).toBe("count");
  await expect(api.start(quick)).rejects.toThrow("already being collected");
  for (const [i, command] of ["keep", "redo", "fail", "keep"].entries()) {
    await recording(i + 1);
    await api.command(command);
  }
  expect(run()).toMatchObject({ phase: { kind: "done" }, kept: 2, failed: 1 });
  await expect.poll(() => state().takes.length, patiently).toBe(4);
  expect(state().takes).toMatchObject([
    { outcome: "success", operator: "day shift", complete: true },
    { discarded: true },
    { outcome: "failure", discarded: false },
    { outcome: "success" },
  ]);
  expect(onReset).toHaveBeenCalledTimes(3);
  expect(state().hoursLeft).toBeGreaterThan(0);

  const collect = collectRouter(collector).createCaller({ role: "operator" });
  const ghost = await collect.ghost({ task: "Sort" });
  expect(ghost.take).toBe(state().takes[3].id);
  const input = Buffer.from(ghost.pictures.wrist.split(",")[1], "base64");
  const described = execFileSync("ffprobe", "-v error -show_entries stream=codec_name,width -of csv -".split(" "), {
    input,
  });
  expect(String(described).trim()).toBe("stream,mjpeg,128");
  expect(await collect.ghost({ task: "Wave" })).toBeNull();
});

test("timed takes end by themselves, and the last can be redone after the run is done", async () => {
  const { api, state, run } = looping();
  await api.start({ ...quick, target: 1, takeSeconds: 0.3 });
  await expect.poll(() => run().phase.kind, patiently).toBe("done");
  await api.command("redo");
  expect(run()).toMatchObject({ phase: { kind: "reset" }, kept: 0 });
  await expect
    .poll(() => state().takes, patiently)
    .toMatchObject([
      { frames: 9, discarded: true },
      { frames: 9, discarded: false, outcome: "success" },
    ]);
});

test("the next take records while the disk is still busy with the last", async () => {
  const { api, state, recording } = looping();
  await api.start({ ...quick, target: 2 });
  await recording(1);
  const handle = await open(process.execPath);
  await handle.close();
  const { datasync } = Object.getPrototypeOf(handle);
  let free = () => {};
  const freed = new Promise((resolve) => (free = resolve));
  const slow = vi.spyOn(Object.getPrototypeOf(handle), "datasync").mockImplementation(function () {
    return freed.then(() => datasync.call(this));
  });
  onTestFinished(() => slow.mockRestore());
  await api.command("keep");
  await recording(2)
    .finally(() => expect(state().takes).toEqual([]))
    .finally(free);
  await api.command("keep");
  await expect.poll(() => state().takes.map(({ id, complete }) => complete && id[4]), patiently).toEqual(["1", "2"]);
});

test("a take that cannot be recorded halts the run with the cause, and the operator can go on", async () => {
  const { api, run, recording } = looping();
  vi.stubEnv("PATH", scratchFolder());
  await api.start(quick);
  await expect
    .poll(() => run().phase.cause, patiently)
    .toContain("needs ffmpeg")
    .finally(vi.unstubAllEnvs);
  await api.command("skip");
  await recording(2);
  expect(run()).toMatchObject({ phase: { kind: "recording" }, kept: 0 });
});

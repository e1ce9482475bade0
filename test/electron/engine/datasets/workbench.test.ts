import { cpSync, readFileSync, renameSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Collections, takeFolder } from "../../../../drivers/storage/collection.ts";
import { datasetsRouter } from "../../../../electron/api/routers/datasets.ts";
import { Collector } from "../../../../electron/engine/collecting/collector.ts";
import { exported, statesIn, workbenchOn } from "../../../support/datasets.ts";
import { frameHashes } from "../../../support/frames.ts";
import { NumberedRig } from "../../../support/numbered-rig.ts";
import { collecting, range, scratchFolder } from "../../../support/recording.ts";

async function station(lengths, first = 0) {
  const { rig, collector, folder, record } = collecting({ cameras: ["top"] });
  rig.frame = first;
  const recorded = [];
  for (const frames of lengths) recorded.push(await record(frames));
  await collector.close();
  return { ...(await workbenchOn(folder)), recorded, ids: recorded.map(({ take }) => take) };
}

test("after a merge, a split, trims and a delete, each row has its own picture and nothing cut comes along", async () => {
  const [here, there] = [await station([20, 6, 9]), await station([12, 5], 1000)];
  const [a, b, c] = here.recorded;
  await there.bench.edit([there.ids[0]], { trim: { from: 4, to: 9 }, task: "Pour" });
  await there.bench.edit([there.ids[1]], { discarded: true });
  expect(await here.bench.merge(there.folder)).toMatchObject({ takes: 2, already: 0 });
  expect(await here.bench.merge(there.folder)).toMatchObject({ takes: 0, already: 2 });
  const second = await here.bench.split(a.take, 7);
  await here.bench.edit([second], { trim: { from: 9, to: 18 } });
  await here.bench.edit([b.take], { discarded: true });
  await here.bench.edit([c.take], { trim: { from: 3, to: 4 } });

  const { rows, pictures, meta, videos } = await exported(here.folder);
  const wanted = [...range(a.first, 7), ...range(a.first + 9, 9), c.first + 3, ...range(1004, 5)];
  expect(pictures()).toEqual(statesIn(rows));
  expect(pictures().sort((x, y) => x - y)).toEqual(wanted);
  expect(meta("info").total_tasks).toBe(2);
  expect(meta("stats")["observation.state"].max[0]).toBeCloseTo(1008, 0);
  // Frame 9 is no key frame, and is the only one that is encoded again.
  const cut = videos("top")[meta("reins").episodes.findIndex(({ take }) => take === second)];
  const source = frameHashes(join(takeFolder(here.folder, a.take), "top.mp4"), "-c", "copy");
  expect(frameHashes(cut, "-c", "copy").slice(1)).toEqual(source.slice(10, 18));
});

test("every kind of edit can be undone and redone after a restart", async () => {
  const [{ bench, folder, ids, takes }, other] = [await station([8, 4]), await station([3], 500)];
  const summary = (takes) =>
    takes.map(({ id, task, trim, outcome, discarded }) => [id, task, trim, outcome, discarded]).sort();
  const lists = [summary(takes())];
  for (const step of [
    () => bench.edit([ids[0]], { task: "Pour", outcome: "failure" }),
    () => bench.split(ids[0], 3),
    () => bench.merge(other.folder),
    () => bench.move([ids[1]], join(scratchFolder(), "moved")),
    () => bench.edit([ids[0]], { discarded: true }),
  ]) {
    await step();
    expect(summary(takes())).not.toEqual(lists.at(-1));
    lists.push(summary(takes()));
  }
  await bench.close();
  for (const [step, wanted] of [
    ["undo", lists.slice(0, -1).reverse()],
    ["redo", lists.slice(1)],
  ]) {
    const again = await workbenchOn(folder);
    for (const list of wanted) {
      await again.bench.step(step);
      expect(summary(again.takes())).toEqual(list);
    }
    await expect(again.bench.step(step)).rejects.toThrow(`nothing to ${step}`);
    await again.bench.close();
  }
});

test("the pieces of a split take can be moved out one by one, and merged back", async () => {
  const { bench, ids, takes } = await station([10]);
  const second = await bench.split(ids[0], 4);
  const target = join(scratchFolder(), "moved");
  await bench.move([second], target);
  expect((await exported(target)).pictures()).toEqual(range(4, 6));
  await bench.move([ids[0]], target);
  expect([takes(), (await exported(target)).pictures()]).toEqual([[], range(0, 10)]);
  await bench.merge(target);
  expect(takes().map(({ trim }) => trim)).toEqual([
    { from: 0, to: 4 },
    { from: 4, to: 10 },
  ]);
});

test("a merge tells takes apart by content, not by name, and leaves a damaged one behind", async () => {
  const [here, there] = [await station([3]), await station([4, 5], 500)];
  await there.bench.close();
  renameSync(takeFolder(there.folder, there.ids[0]), takeFolder(there.folder, here.ids[0]));
  cpSync(takeFolder(here.folder, here.ids[0]), takeFolder(there.folder, "renamed"), { recursive: true });
  truncateSync(join(takeFolder(there.folder, there.ids[1]), "top.mp4"), 900);
  const reasons = [{ name: there.ids[1], reason: expect.stringContaining("top.mp4") }];
  expect(await here.bench.merge(there.folder)).toMatchObject({ takes: 1, already: 1, reasons });
  expect(await here.bench.merge(there.folder)).toMatchObject({ takes: 0, already: 2, reasons });
  expect((await exported(here.folder)).pictures()).toEqual([...range(0, 3), ...range(500, 4)]);
  await expect(here.bench.merge(here.folder)).rejects.toThrow("same collection");
});

test("the collector and the workbench share a collection, a watcher is sent only changes, and another engine is refused", async () => {
  const [collections, rig, folder] = [
    new Collections(),
    new NumberedRig({ cameras: [] }),
    join(scratchFolder(), "new"),
  ];
  const collector = new Collector({ rig, clock: rig.clock, folder, collections });
  onTestFinished(() => collector.close());
  const { bench, takes } = await workbenchOn(folder, collections);
  for (const frames of [3, 4]) {
    const { saved } = await collector.start({ task: "Sort", source: "teleop", frames });
    rig.advance(frames + 1);
    await saved;
  }
  const api = datasetsRouter(bench).createCaller({ role: "operator" });
  const changes = await api.takes();
  expect((await changes.next()).value).toMatchObject({ reset: true, changed: [{ frames: 3 }, { frames: 4 }] });
  const { id } = takes()[1];
  await api.edit({ takes: [id], changes: { discarded: true } });
  expect((await changes.next()).value).toMatchObject({ reset: false, changed: [{ id, discarded: true }] });
  expect(collector.store.getState().takes[1].discarded).toBe(true);
  const other = await workbenchOn(folder);
  await expect(other.bench.step("undo")).rejects.toThrow("Another Reins");
  await api.undo();
  await Promise.all([bench.close(), collector.close()]);
  expect(await other.bench.step("redo")).toBe("Delete 1 take");
});

test("edits that make no sense are refused and leave no trace", async () => {
  const { bench, ids } = await station([5]);
  await expect(bench.edit(ids, { trim: { from: 0, to: 6 } })).rejects.toThrow("only 5 frames");
  await expect(bench.edit(ids, { trim: { from: 3, to: 3 } })).rejects.toThrow("at least one frame");
  await expect(bench.edit(["absent"], { discarded: true })).rejects.toThrow('no take "absent"');
  await expect(bench.split(ids[0], 0)).rejects.toThrow("after the first");
  expect(bench.store.getState().undo).toBeNull();
});

test("plots, replay and coverage are in radians and follow a trim", async () => {
  const { bench, folder, ids } = await station([40, 10]);
  const degrees = (poses) => poses.map(([pan]) => Math.round((pan * 180) / Math.PI));
  const before = readFileSync(join(takeFolder(folder, ids[0]), "take.mcap"));
  await bench.edit([ids[0]], { trim: { from: 10, to: 30 } });
  const review = await bench.review(ids[0], 8);
  expect(review).toMatchObject({ robot: "so101", frames: { length: 8 }, videos: [{ name: "top" }] });
  expect(degrees(review.state)).toEqual(review.frames);
  const replay = await bench.replay(ids[0]);
  expect([replay.fps, replay.axes[0].name, degrees(replay.actions)]).toEqual([30, "shoulder_pan", range(11, 20)]);

  const updates = [];
  for await (const coverage of bench.coverage()) updates.push(coverage);
  const { tasks, robots, pending } = updates.at(-1);
  expect([updates[0].pending, pending, tasks]).toMatchObject([2, 0, [{ takes: 2, seconds: 1 }]]);
  expect(degrees(robots[0].starts.map(({ pose }) => pose))).toEqual([10, 41]);
  expect(robots[0].joints[0].counts.reduce((a, b) => a + b)).toBeCloseTo(1);
  expect((await bench.coverage().next()).value.pending).toBe(0);
  expect(readFileSync(join(takeFolder(folder, ids[0]), "take.mcap"))).toEqual(before);
});

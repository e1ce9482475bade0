import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { worstFirst } from "../../core/datasets/listing.ts";
import { takeFolder } from "../../drivers/storage/collection.ts";
import { readSeal } from "../../drivers/storage/take-folder.ts";
import { Collector } from "../../electron/engine/collecting/collector.ts";
import { exportCollection } from "../../electron/engine/datasets/export.ts";
import { Workbench } from "../../electron/engine/datasets/workbench.ts";
import { LEROBOT, pythonWith } from "../peers/install.ts";
import { frameHashes } from "../support/frames.ts";
import { NumberedRig } from "../support/numbered-rig.ts";
import { playInChromium } from "../support/playback.ts";

const TAKES = 5000;

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** One real take of ten seconds, and 4,999 that link to its files under seals of their own. */
export async function largeCollection(folder) {
  const rig = new NumberedRig({ width: 640, height: 480 });
  const collector = new Collector({ rig, clock: rig.clock, folder });
  const { take, saved } = await collector.start({ task: "Sort", source: "teleop", frames: 300 });
  const stop = rig.play();
  await saved.finally(stop);
  await collector.close();
  const seal = readSeal(takeFolder(folder, take));
  for (let number = 2; number <= TAKES; number++) {
    const copy = takeFolder(folder, `${String(number).padStart(5, "0")}-00000000`);
    mkdirSync(copy);
    for (const name of Object.keys(seal.files)) linkSync(join(takeFolder(folder, take), name), join(copy, name));
    const files = { ...seal.files, "take.mcap": { bytes: 0, sha256: String(number).padStart(16, "0") } };
    writeFileSync(join(copy, "take.json"), JSON.stringify({ ...seal, files }));
  }
}

async function atScale(scratch) {
  const folder = join(scratch, "large");
  await largeCollection(folder);
  const bench = new Workbench({ cache: join(scratch, "cache") });
  const takes = () => bench.store.getState().takes;
  const open_5000_ms = await timed(() => bench.open(folder).then(() => worstFirst(takes())));
  deepStrictEqual(takes().filter(({ complete }) => complete).length, TAKES);
  const deletes = [];
  for (const { id } of takes().slice(1, 21)) deletes.push(await timed(() => bench.edit([id], { discarded: true })));
  const review_ms = await timed(() => bench.review(takes()[0].id));
  const [{ openMs, seekMs }] = await playInChromium(bench, takes()[0].id, [299, 10, 151, 77, 230]);
  const cover = async () => {
    for await (const _ of bench.coverage());
  };
  const coverage = { coverage_first_ms: await timed(cover), coverage_again_ms: await timed(cover) };
  await bench.close();
  const playback = { review_ms, video_open_ms: openMs, seek_worst_ms: Math.max(...seekMs) };
  return { open_5000_ms, delete_worst_ms: Math.max(...deletes), ...playback, ...coverage };
}

/** Both delete the same episode from the same dataset, which LeRobot wrote. */
async function againstLeRobot(scratch, mode) {
  const [source, folder, out] = ["theirs", "takes", "ours"].map((name) => join(scratch, `${mode}-${name}`));
  const call = [resolve("test/peers/bench_lerobot_delete.py"), source, mode];
  const said = execFileSync(await pythonWith(LEROBOT), call, { stdio: "pipe", maxBuffer: 1e8 });
  const theirs = JSON.parse(String(said).trim().split("\n").at(-1));
  const bench = new Workbench({ cache: join(scratch, "cache") });
  await bench.open(folder);
  await bench.import(source);
  const ms = await timed(async () => {
    await bench.edit([bench.store.getState().takes[theirs.deleted].id], { discarded: true });
    await exportCollection({ folder, format: "lerobot-v3", out });
  });
  await bench.close();
  const storedFrames = (dataset) => {
    const videos = join(dataset, "videos/observation.images.top/chunk-000");
    return readdirSync(videos)
      .sort()
      .flatMap((name) => frameHashes(join(videos, name), "-c", "copy"));
  };
  const before = storedFrames(source);
  const length = before.length / 50;
  deepStrictEqual(storedFrames(out), before.toSpliced(theirs.deleted * length, length), "Kept video has changed.");
  return { ours: ms / 1000, theirs: theirs.seconds };
}

export default async function (): Promise<Record<string, number>> {
  const scratch = mkdtempSync(join(tmpdir(), "reins-bench-"));
  try {
    const figures = await atScale(scratch);
    // LeRobot with its default AV1, then with its fastest encoder.
    for (const [mode, suffix] of [
      ["default", ""],
      ["h264", "_h264"],
    ]) {
      const { ours, theirs } = await againstLeRobot(scratch, mode);
      figures[`delete_export${suffix}_s`] = ours;
      figures[`lerobot_delete${suffix}_s`] = theirs;
      figures[`delete_export${suffix}_speedup`] = theirs / ours;
    }
    return figures;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

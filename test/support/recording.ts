// A rig whose every sample and picture says when it was made, and ways to read that back.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Collector } from "../../electron/engine/collecting/collector.ts";
import { NumberedRig } from "./numbered-rig.ts";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "reins-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function collecting(rigOptions = {}, folder = join(scratchFolder(), "collection")) {
  const rig = new NumberedRig(rigOptions);
  const collector = new Collector({ rig, clock: rig.clock, folder });
  onTestFinished(() => collector.close().catch(() => {}));
  /** Records a whole take, and also returns the number on its first picture. */
  const record = async (frames, task = "Stack the blocks") => {
    const { saved } = await collector.start({ task, source: "teleop", frames });
    const first = rig.frame;
    rig.advance(frames + 1);
    return { ...(await saved), first };
  };
  return { rig, collector, folder, record, state: () => collector.store.getState() };
}

/** The number on each picture of a video, as ffmpeg decodes it. */
export function numbersIn(video) {
  const args = ["-v", "quiet", "-i", video, "-vf", "crop=iw:ih/4:0:0,scale=16:1:flags=area"];
  const bars = execFileSync("ffmpeg", [...args, "-pix_fmt", "gray", "-f", "rawvideo", "-"]);
  return Array.from({ length: bars.length / 16 }, (_, frame) =>
    bars.subarray(16 * frame, 16 * frame + 16).reduce((number, bar, bit) => number + (bar > 128 ? 1 << bit : 0), 0),
  );
}

export const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);

// How long a take's save lasts in a collection of 500, over how long it lasts as the first take of a new one.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "../../electron/engine/clock.ts";
import { Collector } from "../../electron/engine/collecting/collector.ts";
import { NumberedRig } from "../support/numbered-rig.ts";
import { scratchFolder } from "../support/sim.ts";
import { percentile } from "./figures.ts";

const PAIRS = 31;

function collectorIn(folder) {
  const rig = new NumberedRig();
  return { rig, collector: new Collector({ rig, clock: rig.clock, folder }) };
}

async function timeSave({ rig, collector }, settling = 0.3) {
  await collector.start({ task: "Sort" });
  rig.advance(30);
  await systemClock.sleep(settling);
  const ended = systemClock.now();
  await collector.finish();
  return 1000 * (systemClock.now() - ended);
}

export default async function () {
  const scratch = scratchFolder();
  const large = collectorIn(join(scratch, "large"));
  try {
    // The takes that only fill the collection have no cameras, for speed.
    const { cameras } = large.rig;
    large.rig.cameras = [];
    for (let take = 1; take < 500; take++) await timeSave(large, 0);
    large.rig.cameras = cameras;

    // In turns, so that a change in the disk's mood falls on both alike.
    const [first, late] = [[], []];
    for (let pair = 0; pair < PAIRS; pair++) {
      const fresh = collectorIn(join(scratch, `new-${pair}`));
      first.push(await timeSave(fresh).finally(() => fresh.collector.close()));
      late.push(await timeSave(large));
    }
    const [firstMs, lateMs] = [percentile(first, 0.5), percentile(late, 0.5)];
    return { take_1_save_ms: firstMs, take_500_save_ms: lateMs, take_500_save_ratio: lateMs / firstMs };
  } finally {
    await large.collector.close();
    rmSync(scratch, { recursive: true });
  }
}

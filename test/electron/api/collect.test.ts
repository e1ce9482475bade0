import { join } from "node:path";
import { expect, test } from "vitest";
import { collectRouter } from "../../../electron/api/routers/collect.ts";
import { datasetsRouter } from "../../../electron/api/routers/datasets.ts";
import { Workbench } from "../../../electron/engine/datasets/workbench.ts";
import { collecting, scratchFolder } from "../../support/recording.ts";

function apiAs(role, collector) {
  return {
    collect: collectRouter(collector).createCaller({ role }),
    datasets: datasetsRouter(new Workbench({ cache: scratchFolder() })).createCaller({ role }),
  };
}

test("an operator records, marks and exports a take while an agent watches", async () => {
  const { rig, collector, folder } = collecting();
  const { collect, datasets } = apiAs("operator", collector);
  const watcher = apiAs("agent", collector).collect;
  const [states, lists] = [await watcher.watch(), await watcher.takes()];
  const { take } = await collect.start({ task: "Sort", source: "teleop" });
  expect((await states.next()).value).toMatchObject({ folder, phase: { kind: "recording", task: "Sort" } });
  expect((await lists.next()).value).toEqual({ reset: true, changed: [], removed: [] });
  rig.advance(12);
  expect(await collect.finish()).toEqual({ take, frames: 12 });
  await collect.edit({ takes: [take], changes: { outcome: "success" } });
  expect((await lists.next()).value).toMatchObject({ reset: false, changed: [{ id: take, outcome: "success" }] });
  const out = join(scratchFolder(), "set");
  expect(await datasets.export({ folder, format: "lerobot-v3", out })).toMatchObject({ episodes: 1, frames: 12 });
});

test("only an operator may change or read folders", async () => {
  const { collect, datasets } = apiAs("agent", collecting().collector);
  const calls = [collect.open, collect.start, collect.finish, collect.discard, collect.edit];
  for (const call of [...calls, datasets.check, datasets.export, datasets.cancel]) {
    await expect(call()).rejects.toThrow("needs the operator role");
  }
});

import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCli } from "../../../electron/cli/program.ts";
import { v21Set } from "../../support/datasets.ts";
import { collecting, scratchFolder } from "../../support/recording.ts";

async function reins(...args) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  spies.push(vi.spyOn(console, "error").mockReturnValue());
  await runCli(["node", "reins", ...args]);
  const result = { status: process.exitCode ?? 0, printed: spies[0].mock.calls.map(([line]) => JSON.parse(line)) };
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return result;
}

test("check and export print their results while another engine holds the collection", async () => {
  const { folder, record } = collecting();
  const { take } = await record(9);
  expect(await reins("check", folder, "--json")).toMatchObject({
    status: 0,
    printed: [{ takes: [{ id: take, frames: 9, complete: true, findings: [] }] }],
  });
  const call = ["export", folder, "--format", "lerobot-v3", "--out", join(scratchFolder(), "set"), "--json"];
  expect(await reins(...call)).toMatchObject({ status: 0, printed: [{ episodes: 1, frames: 9 }] });
  expect(await reins(...call)).toEqual({ status: 1, printed: [] });
});

test("a wrong call exits with 2, and one that cannot be done with 1", async () => {
  const empty = scratchFolder();
  const out = join(scratchFolder(), "set");
  for (const [status, ...call] of [
    [2, "check"],
    [2, "export", empty, "--format", "lerobot-v3"],
    [2, "export", empty, "--format", "csv", "--out", out],
    [1, "check", join(empty, "absent")],
    [1, "export", empty, "--format", "lerobot-v3", "--out", out],
  ]) {
    expect(await reins(...call, "--json")).toEqual({ status, printed: [] });
  }
});

test("a set is imported, edited, split up and merged again from the command line", async () => {
  const [into, other] = [scratchFolder(), scratchFolder()];
  const source = await v21Set({ video: null, info: { total_episodes: 3 } });
  expect(await reins("import", source, "--into", into, "--json")).toMatchObject({
    status: 0,
    printed: [{ takes: 2, skipped: 1 }],
  });
  const list = async () =>
    (await reins("takes", "list", into, "--json")).printed[0].takes.sort((a, b) => (a.id < b.id ? -1 : 1));
  const [a, b] = (await list()).map(({ id }) => id);
  for (const call of [
    ["takes", "trim", into, a, "2", "9"],
    ["takes", "split", into, a, "5"],
    ["takes", "relabel", into, "Pour", a],
    ["takes", "mark", into, "failure", b],
    ["takes", "delete", into, b],
    ["takes", "undo", into],
    ["move", into, b, "--into", other],
    ["merge", other, "--into", into],
  ]) {
    expect((await reins(...call, "--json")).status).toBe(0);
  }
  expect(await list()).toMatchObject([
    { task: "Pour", trim: { from: 2, to: 5 } },
    { task: "Task 0", trim: { from: 5, to: 9 } },
    { outcome: "failure", discarded: false },
  ]);
  expect((await reins("takes", "trim", into, a, "x", "9")).status).toBe(2);
  expect((await reins("import", scratchFolder(), "--into", into)).status).toBe(1);
});

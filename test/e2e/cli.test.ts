import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { distance } from "../../core/geometry/vector.ts";
import { reins } from "../support/cli.ts";
import { serve } from "../support/served.ts";
import { scratchFolder } from "../support/sim.ts";

const home = scratchFolder();
afterAll(() => rmSync(home, { recursive: true }));

const at = (poses, color, label) => poses.find((pose) => pose.color === color && pose.label === label).position;

test("do prints the status, the steps and the true poses, the same for the same seed", async () => {
  const call = () =>
    reins(home, "do", "put the red block in the green bowl", "--scene", "blocks", "--seed", "3", "--json");
  const [first, second] = await Promise.all([call(), call()]);
  const [{ status, steps, before, after }] = first.results;
  expect([first.status, status, steps.map(({ action }) => action)]).toEqual([0, "done", ["pick", "place"]]);
  expect(distance(at(before, "red", "block"), at(before, "green", "bowl"))).toBeGreaterThan(0.07);
  expect(distance(at(after, "red", "block"), at(after, "green", "bowl"))).toBeLessThan(0.04);
  expect(second.stdout).toBe(first.stdout);
});

test.each([
  [0, ["do", "where is the red block?", "--scene", "blocks"]],
  [1, ["do", "make me a coffee", "--scene", "blocks"]],
  [1, ["do", "wave", "--scene", "blocks", "--robot", join(home, "missing.xml")]],
  [1, ["stop"]],
  [2, ["do", "wave"]],
  [2, ["do", "wave", "--scene", "moon"]],
  [2, ["do", "wave", "--scene", "blocks", "--seed", "many"]],
  [2, ["record", "--rig", "sim", "--into", home, "--task", " "]],
  [2, ["dance"]],
])("exit status %i: %j", async (expected, args) => {
  const { status, results, stderr } = await reins(home, ...args, "--json");
  expect(status).toBe(expected);
  expect(results.length === 1 || stderr.length > 0).toBe(true);
});

test.each(["so101", "so101-pair"])("what record saves from %s passes check and exports", async (robot) => {
  const [folder, out] = [join(home, robot), join(home, `${robot}-set`)];
  const recorded = await reins(
    home,
    "record",
    "--rig",
    "sim",
    "--robot",
    robot,
    "--into",
    folder,
    "--task",
    "wave",
    "--takes",
    "2",
    "--seconds",
    "1",
    "--json",
  );
  expect(recorded.results).toMatchObject([{ frames: 30 }, { frames: 30 }]);
  const checked = await reins(home, "check", folder, "--json");
  expect(checked.results[0].takes).toMatchObject(
    recorded.results.map(({ take }) => ({ id: take, frames: 30, complete: true })),
  );
  const exported = await reins(home, "export", folder, "--format", "lerobot-v3", "--out", out, "--json");
  expect(exported.results).toMatchObject([{ episodes: 2, frames: 60 }]);
  expect(existsSync(join(out, "meta", "info.json"))).toBe(true);
});

test("the CLI attaches to a running engine, and does not start a second", async () => {
  const engine = await serve();
  try {
    expect((await reins(engine.home, "serve", "--json")).results).toEqual([{ url: engine.url }]);
    const before = (await engine.api.robot.state.query()).tool.position;
    expect((await reins(engine.home, "do", "5 cm left", "--json")).results[0].status).toBe("done");
    expect((await engine.api.robot.state.query()).tool.position[1] - before[1]).toBeCloseTo(0.05, 2);
  } finally {
    await engine.close();
  }
});

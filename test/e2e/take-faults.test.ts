// A take is running and the arm holds a block when the window or the main process fails.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { motionOf } from "../../core/datasets/motion.ts";
import { takeFolder } from "../../drivers/storage/collection.ts";
import { readTakeLog } from "../../drivers/storage/take-folder.ts";
import { launchBrowser, openConsole } from "../support/browser.ts";
import { reins } from "../support/cli.ts";
import { controlLine } from "../support/control-line.ts";
import { serve } from "../support/served.ts";

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
const SWING = { mode: "joints", rates: [0.1, 0, 0, 0, 0, 0] };

let engine;
let line;
let grip;
beforeEach(async () => {
  engine = await serve();
  line = await controlLine(engine.url, (await engine.api.access.hello.query()).controlPort);
  await engine.api.robot.setSpeed.mutate({ speed: 1 });
  expect((await engine.api.commands.say.mutate({ text: "pick up the red block" })).status).toBe("done");
  grip = (await line.next("state")).sent[5];
});
afterEach(async () => {
  line.close();
  await engine.close();
});

const folder = () => join(engine.home, "collections", "default");
const checkedTakes = async () => (await reins(engine.home, "check", folder(), "--json")).results[0].takes;

async function record() {
  const { take } = await engine.api.collect.start.mutate({ task: "Carry the block", source: "teleop" });
  const started = performance.now();
  await sleep(1500);
  return { take, framesDue: () => 0.03 * (performance.now() - started) };
}

async function expectStillHolding() {
  await sleep(400);
  const held = (await line.next("state")).sent;
  await sleep(400);
  expect([(await line.next("state")).sent, held[5]]).toEqual([held, grip]);
}

async function expectSavedWithBlockHeld({ take, framesDue }) {
  const due = framesDue();
  await engine.api.collect.finish.mutate();
  const [checked] = await checkedTakes();
  expect(checked).toMatchObject({ id: take, complete: true });
  expect(checked.frames).toBeGreaterThan(due - 30);
  const truth = await engine.api.scene.truth.query();
  expect(truth.find(({ color, label }) => color === "red" && label === "block").position[2]).toBeGreaterThan(0.1);
}

test("the page is killed with a key held: the arm holds and the take goes on", async () => {
  const browser = await launchBrowser();
  try {
    const { page } = await openConsole(browser, engine.url);
    await page.getByRole("textbox", { name: "Command" }).press("Enter");
    const recording = await record();
    const [pan] = line.state.sent;
    await page.keyboard.down("a");
    await until(() => Math.abs(line.state.sent[0] - pan) > 0.05);
    const crashed = page.waitForEvent("crash");
    (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
    await crashed;
    await expectStillHolding();
    await expectSavedWithBlockHeld(recording);
  } finally {
    await browser.close();
  }
});

test("the main process freezes: stop works, and the take has the motion that it slept through", async () => {
  const recording = await record();
  engine.child.kill("SIGSTOP");
  const [pan] = line.state.sent;
  const letGo = line.hold(SWING);
  await until(() => line.state.sent[0] > pan + 0.1);
  await line.stop();
  await expectStillHolding().finally(letGo);
  engine.child.kill("SIGCONT");
  await sleep(1000);
  await expectSavedWithBlockHeld(recording);
  const { header, rows } = await readTakeLog(takeFolder(folder(), recording.take));
  expect(new Set(motionOf(header, rows).state.map(([angle]) => angle.toFixed(3))).size).toBeGreaterThan(15);
  expect(header.calibration.cameras.overhead.intrinsics.width).toBe(640);
});

test("the main process is killed: the arm is stopped with its grip, and the take opens", async () => {
  const recording = await record();
  const letGo = line.hold(SWING);
  await sleep(500);
  const [due, closed] = [recording.framesDue(), once(line.socket, "close")];
  engine.child.kill("SIGKILL");
  await closed.finally(letGo);
  expect(line.state.sent[5]).toBe(grip);
  expect(line.state.status.stop.reason).toBe("The engine has ended.");
  const [checked] = await checkedTakes();
  expect(checked).toMatchObject({ id: recording.take, complete: false });
  expect(checked.frames).toBeGreaterThan(due - 30);
});

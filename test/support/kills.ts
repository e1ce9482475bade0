// Kills one of a recording's processes, and checks what is left.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { takeFolder } from "../../drivers/storage/collection.ts";
import { readTakeLog } from "../../drivers/storage/take-folder.ts";
import { programPath } from "../../electron/engine/paths.ts";
import { commandOf, isRunning, processTree } from "./processes.ts";
import { scratchFolder } from "./recording.ts";

const run = promisify(execFile);
const TAKE_SECONDS = 2.5;
const patiently = { timeout: 60_000, interval: 20 };

/** What their command lines hold. */
export const VICTIMS = { main: "cli.cjs", encoder: "libx264", control: "control.cjs", simulator: "simulator.cjs" };

async function decodedFrames(video) {
  const args = "-v quiet -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split(" ");
  const { stdout } = await run("ffprobe", [...args, video]).catch((failed) => failed);
  return Number.parseInt(stdout, 10) || 0;
}

/** Returns the takes that were reported saved, and the wall-clock time of the kill. */
async function recordAndKill(folder, home, victim, random) {
  const args = ["record", "--rig", "sim", "--into", folder, "--task", "Sort", "--takes", "100", "--json"];
  const reins = spawn(process.execPath, [programPath("cli"), ...args, "--seconds", String(TAKE_SECONDS)], {
    env: { ...process.env, REINS_HOME: home },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(reins, "close");
  const reported = [];
  createInterface(reins.stdout).on("line", (line) => reported.push(JSON.parse(line)));
  const matching = (kind) => processTree(reins.pid).filter((pid) => commandOf(pid).includes(VICTIMS[kind]));
  try {
    await expect.poll(() => matching("encoder").length, patiently).toBeGreaterThan(0);
    await sleep(random(0, 2.2 * TAKE_SECONDS * 1000));
    let killedAt = 0;
    let family = [];
    const kill = () => {
      family = processTree(reins.pid);
      const pids = matching(victim);
      killedAt = Date.now();
      // Between two takes there is no encoder, and one may end just now.
      return pids.length > 0 && process.kill(pids[Math.floor(random(0, pids.length))], "SIGKILL");
    };
    await expect.poll(kill, patiently).toBe(true);
    // An encoder that was killed after its last byte harms nothing, and the recording goes on.
    const interrupt = setTimeout(() => reins.kill("SIGINT"), 3000);
    await expect.poll(() => family.filter(isRunning).map(commandOf), patiently).toEqual([]);
    clearTimeout(interrupt);
    await closed;
    return { reported, killedAt };
  } finally {
    reins.kill("SIGKILL");
  }
}

/** Kills each of `victims` in a recording of its own. Returns the seconds that each take in progress lost. */
export async function survive(victims, seed) {
  const random = seededRandom(seed);
  const home = scratchFolder();
  const losses = [];
  const seen = new Set();
  for (const [round, victim] of victims.entries()) {
    // Several recordings share a collection, so that each must also open what the last one left.
    const folder = join(home, `collection-${Math.floor(round / 5)}`);
    const { reported, killedAt } = await recordAndKill(folder, home, victim, random);
    const { takes } = JSON.parse((await run(process.execPath, [programPath("cli"), "check", folder, "--json"])).stdout);
    const context = `kill ${round + 1}, of the ${victim}`;
    for (const { take, frames } of reported) {
      expect(
        takes.find(({ id }) => id === take),
        context,
      ).toMatchObject({ frames, complete: true });
    }
    for (const take of takes) {
      if (seen.has(`${take.id} whole`)) expect(take.complete, context).toBe(true);
      if (seen.has(take.id)) continue;
      seen.add(take.id).add(`${take.id} ${take.complete ? "whole" : "cut"}`);
      const path = takeFolder(folder, take.id);
      for (const name of readdirSync(path).filter((name) => name.endsWith(".mp4"))) {
        expect(await decodedFrames(join(path, name)), context).toBeGreaterThanOrEqual(take.frames);
      }
      // A take killed before its header was written has been going for no time to speak of.
      const { header } = await readTakeLog(path);
      const due = header ? Math.min(TAKE_SECONDS, (killedAt - Date.parse(header.startedAt)) / 1000) : 0;
      losses.push(Math.max(0, due - take.frames / take.fps));
      expect(losses.at(-1), context).toBeLessThanOrEqual(1);
    }
  }
  return losses;
}

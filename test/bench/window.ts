// What an open Collect workspace costs while the simulated rig moves and records.
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openConsole } from "../support/browser.ts";
import { reins } from "../support/cli.ts";
import { controlLine } from "../support/control-line.ts";
import { cpuSeconds } from "../support/processes.ts";
import { serve } from "../support/served.ts";

const SECONDS = 15;

async function record(engine, line) {
  const used = () => ({ engine: cpuSeconds(engine.child.pid), all: cpuSeconds(process.pid), own: process.cpuUsage() });
  const before = used();
  await engine.api.collect.start.mutate({ task: "Sweep", source: "teleop" });
  for (let second = 0; second < SECONDS; second++) {
    await sleep(1000).finally(line.hold({ mode: "joints", rates: [second % 2 ? -0.5 : 0.5, 0, 0, 0, 0, 0] }));
  }
  await engine.api.collect.finish.mutate();
  const [after, own] = [used(), process.cpuUsage(before.own)];
  const inEngine = after.engine - before.engine;
  const inBrowser = after.all - before.all - inEngine - (own.user + own.system) / 1e6;
  return { engine: inEngine / SECONDS, browser: inBrowser / SECONDS };
}

export default async function () {
  const engine = await serve();
  const line = await controlLine(engine.url, (await engine.api.access.hello.query()).controlPort);
  const closed = await record(engine, line);
  const browser = await launchBrowser();
  try {
    const { page } = await openConsole(browser, engine.url);
    await page.getByText("Collect", { exact: true }).click();
    await sleep(4000);
    const open = await record(engine, line);
    const { takes } = (await reins(engine.home, "check", `${engine.home}/collections/default`, "--json")).results[0];
    return {
      simulated_rig_cpu_s_per_s: closed.engine,
      window_engine_extra_cpu_s_per_s: open.engine - closed.engine,
      window_browser_cpu_s_per_s: open.browser,
      window_take_findings: takes[1].findings.length,
    };
  } finally {
    line.close();
    await Promise.all([browser.close(), engine.close()]);
  }
}

// From pressing Enter in the window to the checked plan being in the page, and the engine's own share of that.
import { setTimeout as sleep } from "node:timers/promises";
import { blockTask, KIND_COUNT } from "../support/block-tasks.ts";
import { launchBrowser, openConsole } from "../support/browser.ts";
import { serve } from "../support/served.ts";
import { percentile } from "./figures.ts";

/** Runs in the page. */
function timeNextPlan() {
  const plans = () => [...document.querySelectorAll("[aria-label=Plan]")];
  const known = new Set(plans());
  globalThis.planTime = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`No plan was shown: ${document.body.textContent.slice(-600)}`)), 10_000);
    const onEnter = ({ timeStamp }) => {
      new MutationObserver((_, observer) => {
        if (plans().every((plan) => known.has(plan))) return;
        resolve(performance.now() - timeStamp);
        observer.disconnect();
      }).observe(document.body, { childList: true, subtree: true });
    };
    addEventListener("keydown", onEnter, { capture: true, once: true });
  });
}

export default async function () {
  const [engine, browser] = await Promise.all([serve(), launchBrowser()]);
  const [inWindow, inEngine] = [[], new Map()];
  const watching = engine.api.commands.watch.subscribe(undefined, {
    onData: ({ runs }) => {
      for (const { id, planSeconds } of runs) if (planSeconds) inEngine.set(id, 1000 * planSeconds);
    },
  });
  try {
    const { page } = await openConsole(browser, engine.url);
    const box = page.getByRole("textbox", { name: "Command" });
    await sleep(3000);
    for (let seed = 9000; seed < 9000 + 4 * KIND_COUNT; seed++) {
      await engine.api.scene.reset.mutate({ seed });
      await box.fill(blockTask(seed, await engine.api.scene.truth.query()).text);
      await sleep(700);
      await page.evaluate(timeNextPlan);
      await box.press("Enter");
      inWindow.push(await page.evaluate(() => globalThis.planTime));
      await engine.api.commands.cancel.mutate();
      await sleep(300);
    }
  } finally {
    watching.unsubscribe();
    await Promise.all([browser.close(), engine.close()]);
  }
  return {
    enter_to_plan_ms: percentile(inWindow, 0.5),
    enter_to_plan_p95_ms: percentile(inWindow, 0.95),
    enter_to_plan_max_ms: Math.max(...inWindow),
    enter_to_first_plan_ms: inWindow[0],
    engine_plan_ms: percentile([...inEngine.values()], 0.5),
    engine_plan_max_ms: Math.max(...inEngine.values()),
  };
}

// The window on a collection of 5,000 takes. Each time runs, in the page, from the input to the frame after the result.
import { join } from "node:path";
import { launchBrowser } from "../support/browser.ts";
import { openDatasets } from "../support/review.ts";
import { serve } from "../support/served.ts";
import { largeCollection } from "./datasets.ts";

const ROUNDS = 9;

/** Runs in the page. */
async function timeInPage({ action, round }) {
  const one = (selector) => document.querySelector(selector);
  const press = (key, shiftKey = false) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code: key, shiftKey, bubbles: true }));
  const videos = () => [...document.querySelectorAll("video")];
  const arePicturesThere = () =>
    videos().length > 0 && videos().every((video) => !video.seeking && video.readyState >= 2);
  const list = one("[role=listbox][aria-label=Takes]");
  const actions = {
    open() {
      one("[role=dialog] form").requestSubmit();
      return () => one("[role=option][aria-setsize='5000']");
    },
    scroll() {
      const place = 1 + ((round * 2777 + 1500) % 4900);
      list.scrollTop = ((place - 1) / 5000) * list.scrollHeight;
      return () => one(`[role=option][aria-posinset='${place}']`);
    },
    /** A take that has not been read ahead. */
    select() {
      const before = videos()[0].currentSrc;
      press("PageDown");
      return () => videos()[0].currentSrc !== before && arePicturesThere();
    },
    next() {
      const before = videos()[0].currentSrc;
      press("ArrowDown");
      return () => videos()[0].currentSrc !== before && arePicturesThere();
    },
    seek() {
      const before = videos()[0].currentTime;
      press("ArrowRight", true);
      return () => videos()[0].currentTime !== before && arePicturesThere();
    },
    /** Until the row shows it. The engine's own time is in the datasets benchmark. */
    delete() {
      const row = one("[role=option][aria-current=true]");
      press("Delete");
      return () => row.dataset.deleted;
    },
  };
  const started = performance.now();
  const isDone = actions[action]();
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() - started > 30_000) throw new Error(`The ${action} never showed.`);
  } while (!isDone());
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

export default async function (): Promise<Record<string, number>> {
  const [engine, browser] = await Promise.all([serve(), launchBrowser()]);
  try {
    const folder = join(engine.home, "large");
    await largeCollection(folder);
    const { page, button } = await openDatasets(browser, engine.url);
    await button("Open another collection").click();
    await page.locator("input[name=folder]").fill(folder);
    const figures = { window_open_5000_ms: await page.evaluate(timeInPage, { action: "open" }) };
    await page.locator("video").first().waitFor();
    for (const action of ["scroll", "select", "next", "seek", "delete"]) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        // A reviewer looks before going on.
        await page.waitForTimeout(1000);
        times.push(await page.evaluate(timeInPage, { action, round }));
      }
      times.sort((a, b) => a - b);
      figures[`window_${action}_median_ms`] = times[ROUNDS >> 1];
      figures[`window_${action}_worst_ms`] = times.at(-1);
    }
    return figures;
  } finally {
    await browser.close();
    await engine.close();
  }
}

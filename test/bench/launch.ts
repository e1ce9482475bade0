// From starting the programs to a window that takes a command, with its examples and its 3D view there.
import { launchBrowser } from "../support/browser.ts";
import { serve } from "../support/served.ts";
import { percentile } from "./figures.ts";

const LAUNCHES = 5;

async function launch() {
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const starting = serve().then((engine) => ({ engine, served: elapsed() }));
  const browser = await launchBrowser();
  const [page, { engine, served }] = await Promise.all([
    browser.newPage({ viewport: { width: 1440, height: 900 } }),
    starting,
  ]);
  try {
    await page.goto(engine.url, { waitUntil: "commit" });
    await page.waitForFunction(() => {
      const hasExamples = [...document.querySelectorAll("button")].some((button) => /block/.test(button.textContent));
      return hasExamples && document.querySelector("[aria-label=Command]:enabled");
    });
    const usable = elapsed();
    await page.waitForFunction(() => document.querySelector("[data-drawn]"));
    return { served, usable, drawn: elapsed() };
  } finally {
    await Promise.all([browser.close(), engine.close()]);
  }
}

export default async function () {
  const launches = [];
  while (launches.length < LAUNCHES) launches.push(await launch());
  const all = (stage) => launches.map((each) => each[stage]);
  return {
    launch_to_engine_s: percentile(all("served"), 0.5),
    launch_to_usable_s: percentile(all("usable"), 0.5),
    launch_to_usable_max_s: Math.max(...all("usable")),
    launch_to_3d_s: percentile(all("drawn"), 0.5),
  };
}

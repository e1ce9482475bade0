import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { openDatasets } from "../support/review.ts";
import { serve } from "../support/served.ts";
import { episodesFolder, leRobotSets } from "./episodes-data.ts";

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 50 });

/** Runs in the page. Which frame each video stands at, and a sum of its picture. */
const standing = (videos, fps) =>
  videos.map((video) => {
    if (video.seeking || video.readyState < video.HAVE_CURRENT_DATA) return {};
    const canvas = new OffscreenCanvas(32, 32).getContext("2d");
    canvas.drawImage(video, 0, 0, 32, 32);
    const sum = canvas.getImageData(0, 0, 32, 32).data.reduce((sum, level, i) => sum + level * i, 0);
    return { frame: Math.floor(video.currentTime * fps), sum };
  });

test.each(leRobotSets())("every take of %s plays in the window", async (name) => {
  const [engine, browser] = await Promise.all([serve(), launchBrowser()]);
  onTestFinished(() => browser.close().then(engine.close));
  const { page, errors, button, choose, press, startJob, frame } = await openDatasets(browser, engine.url);
  await page.getByText("No takes here yet").waitFor();
  const dialog = await startJob("Import", "LeRobot", { source: join(episodesFolder(), name) });
  await dialog.getByText(/^Imported [1-9]/).waitFor({ timeout: 600_000 });
  await button("Done").click();
  const takes = await new Promise((resolve) => {
    const listing = engine.api.datasets.takes.subscribe(undefined, {
      onData({ changed }) {
        listing.unsubscribe();
        resolve(changed);
      },
    });
  });

  for (const { id, fps } of takes) {
    const number = String(Number.parseInt(id, 10));
    await page.getByLabel("Search takes").fill(id);
    await choose(number);
    const { videos } = await engine.api.datasets.review.query({ take: id });
    expect(videos.length).toBeGreaterThan(0);
    const picturesAt = async (wanted) => {
      const read = () => page.locator("video").evaluateAll(standing, fps);
      await soon(async () => (await read()).map(({ frame }) => frame)).toEqual(videos.map(() => wanted));
      return (await read()).map(({ sum }) => sum);
    };
    const first = await picturesAt(0);
    await press("Space");
    await soon(frame).toBeGreaterThan(fps / 2);
    await press("Space", "ArrowRight");
    const later = await picturesAt(await frame());
    for (const [i, sum] of later.entries()) expect(sum, videos[i].name).not.toBe(first[i]);
    expect(await page.getByRole("timer").first().innerText()).toMatch(/\d/);
  }
  expect(errors).toEqual([]);
});

import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { mockHub, TOKEN } from "../drivers/hub/mock-hub.ts";
import { launchBrowser } from "../support/browser.ts";
import { filesIn, rowsIn, statesIn, tablePath, v21Set } from "../support/datasets.ts";
import { collecting, numbersIn, range, scratchFolder } from "../support/recording.ts";
import { openDatasets } from "../support/review.ts";
import { serve } from "../support/served.ts";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });

async function reviewing(folder = undefined) {
  const engine = await serve();
  onTestFinished(() => engine.close());
  if (folder) await engine.api.datasets.open.mutate({ folder });
  const window = await openDatasets(browser, engine.url);
  onTestFinished(() => window.page.close());
  const names = () => window.page.getByRole("option").evaluateAll((rows) => rows.map((row) => row.ariaLabel.slice(5)));
  return { ...window, names, api: engine.api };
}

test("a reviewer plays, trims, splits, deletes, undoes, relabels and exports", async () => {
  const { folder, rig, collector, record, state } = collecting();
  const [one, two] = [await record(90), await record(60)];
  const { saved } = await collector.start({ task: "Stack the blocks", source: "teleop", frames: 90 });
  rig.advance(30);
  rig.silent.add("wrist");
  rig.advance(21);
  rig.silent.clear();
  rig.advance(40);
  await saved;
  const froze = state()
    .takes.at(-1)
    .verdict.findings.find(({ kind }) => kind === "frozen");
  await collector.close();
  const { page, errors, button, row, choose, shown, press, startJob, frame, pictures, names } = await reviewing(folder);
  const totals = () => page.getByRole("status", { name: "Totals" }).innerText();
  const expectRow = async ({ first }, wanted) => {
    await soon(frame).toBe(wanted);
    await soon(pictures).toEqual([first + wanted, first + wanted + 10_000]);
    const degrees = Number.parseFloat(await page.getByRole("timer", { name: "shoulder_pan" }).innerText());
    expect(Math.round(degrees)).toBe(first + wanted);
  };

  // The worst take comes first, and its finding leads to the moment.
  await shown(3);
  expect((await names())[0]).toBe("3");
  await button(`Go to: ${froze.message}`).click();
  await soon(frame).toBe(froze.frame);
  await page.getByRole("region", { name: "3D view" }).locator("canvas").waitFor();

  await choose(1);
  await expectRow(one, 0);
  await press("Space");
  await soon(async () => Math.min(...(await pictures()))).toBeGreaterThan(one.first + 5);
  await press("Space");
  await expectRow(one, await frame());
  const track = await page.locator("[data-scrubs]:has([data-end]) > :last-child").boundingBox();
  const [xOf, y] = [(frame) => track.x + (track.width * frame) / 90, track.y + track.height / 3];
  await page.mouse.move(xOf(80.5), y);
  await page.mouse.down();
  await page.mouse.move(xOf(41.5), y, { steps: 8 });
  await page.mouse.up();
  await expectRow(one, 41);
  await press("ArrowLeft", "ArrowLeft", "Shift+ArrowRight");
  await expectRow(one, 69);

  // Frames 20 to 69, by a key and by a handle, then split at 50.
  await press("o");
  await soon(() => row(1).innerText()).toContain("2.3 s");
  await page.mouse.move(xOf(0) - 4, y);
  await page.mouse.down();
  await page.mouse.move(xOf(20) - 4, y, { steps: 4 });
  await page.mouse.up();
  await expectRow(one, 20);
  await soon(() => row(1).innerText()).toContain("1.7 s");
  await press("Shift+ArrowRight", "k");
  await choose("1b");
  await expectRow(one, 50);

  await press("Delete");
  await soon(totals).toContain("1 deleted");
  await choose(2);
  await press("Delete");
  await soon(totals).toContain("2 deleted");
  await press("Control+z");
  await soon(totals).toContain("1 deleted");
  await choose(3);
  await press("f");
  await page.getByRole("button", { name: "Failure", pressed: true }).waitFor();

  // Letters that are keys elsewhere are only text in the search and in a dialog.
  await press("/");
  await page.keyboard.type("wrist froze");
  await soon(names).toEqual(["3"]);
  await button("Clear the search").click();
  for (const name of ["1a", 2]) await row(name).click({ modifiers: ["ControlOrMeta"] });
  await press("l");
  await page.getByRole("dialog", { name: "Relabel 2 takes" }).locator("input:focus").waitFor();
  await page.keyboard.type("Sort <b>forks</b>\n");
  await soon(() => row(2).innerText()).toContain("Sort <b>forks</b>");

  const out = join(scratchFolder(), "set");
  const dialog = await startJob("Export", "LeRobot dataset", { out });
  await dialog.getByText("Wrote 2 episodes (90 frames)").waitFor();
  const kept = [...range(one.first + 20, 30), ...range(two.first, 60)];
  expect(statesIn(await rowsIn(out))).toEqual(kept);
  expect(filesIn(join(out, "videos/observation.images.overhead")).flatMap(numbersIn)).toEqual(kept);
  expect((await rowsIn(out)).every(({ task_index }) => Number(task_index) === 0)).toBe(true);
  await button("Done").click();

  await page.getByText("Coverage").click();
  await page.getByRole("button", { name: "Sort <b>forks</b> 2 takes" }).click();
  await soon(async () => (await names()).sort()).toEqual(["1a", "2"]);
  expect(errors).toEqual([]);
});

test("a delete that the engine refuses is taken back, with the reason", async () => {
  // This recorder keeps the collection locked.
  const { folder, record } = collecting();
  await record(15);
  const { page, row, shown, press } = await reviewing(folder);
  await shown(1);
  await press("Delete");
  await page.getByRole("alert").filter({ hasText: folder }).waitFor();
  await soon(() => row(1).innerText()).not.toContain("Deleted");
});

test("an empty collection is filled from the Hub, and what was skipped is named", async () => {
  await mockHub();
  const { page, errors, button, choose, startJob, pictures, names } = await reviewing();
  await page.getByText("No takes here yet").waitFor();
  const set = await v21Set({ episodes: 3 });
  rmSync(tablePath(set, 1));

  const dialog = await startJob("Export", "Upload", { repo: "lab/cubes", folder: `"${set}"`, token: "hf_wrong" });
  await dialog.getByRole("alert").waitFor();
  await dialog.locator("input[name=token]").fill(TOKEN);
  await page.keyboard.press("Enter");
  await dialog.getByText(/^Uploaded \d+ files/).waitFor();
  await button("Done").click();

  await startJob("Import", "Download", { repo: "lab/cubes", out: join(scratchFolder(), "cubes"), token: TOKEN });
  await button("Import it…").click();
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await dialog.getByText("Skipped: episode 1.").waitFor();
  await button("Done").click();
  expect((await names()).sort()).toEqual(["1", "2"]);
  await choose(2);
  await soon(pictures).toEqual([200]);
  expect(errors).toEqual([]);
});

test("a new take appears by itself, and is replayed only once that is confirmed", async () => {
  const { page, errors, api, button, shown, press } = await reviewing();
  await page.getByText("No takes here yet").waitFor();
  const owner = page.getByRole("status", { name: "In control" });
  await api.collect.start.mutate({ task: "Wave", source: "teleop", frames: 15 });
  await shown(1);
  const runs = [];
  const watching = api.commands.watch.subscribe(undefined, {
    onData: (state) => runs.splice(0, Infinity, ...state.runs),
  });
  onTestFinished(() => watching.unsubscribe());

  await button("Replay on robot…").click();
  await page.getByRole("dialog").locator("button:focus", { hasText: "Cancel" }).waitFor();
  await press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await owner.innerText()).toBe("nobody");
  await button("Replay on robot…").click();
  await button("Move the robot").click();
  await page.getByText("The replay is over.").waitFor();
  await soon(() => runs.map(({ status }) => status)).toEqual(["done"]);
  expect(errors).toEqual([]);
});

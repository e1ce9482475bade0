// `node scripts/screenshots.mjs`: uses the console on the simulated rig, and saves the README's pictures in docs/images.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { prepareForTests } from "./prepare.mjs";
import { root } from "./setup.mjs";

await prepareForTests();
const { runnerImport } = await import("vite");
const support = async (name) => (await runnerImport(join(root, "test", "support", name), { logLevel: "error" })).module;
const { serve } = await support("served.ts");
const { launchBrowser, openConsole } = await support("browser.ts");

const folder = join(root, "docs", "images");
/** With 256 colours a picture is a third of the size. */
const PALETTE = "split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse=dither=none";

async function save(page, name) {
  const args = ["-v", "error", "-y", "-i", "-", "-vf", PALETTE, join(folder, `${name}.png`)];
  execFileSync("ffmpeg", args, { input: await page.screenshot() });
}

async function showCommand(page, api) {
  await page.getByRole("button", { name: "How many blocks are there?" }).click();
  await page.getByText("Answer", { exact: true }).waitFor();
  await page.keyboard.type("Sort the blocks by colour\n");
  await page.locator("li[data-status=active]:nth-child(4)").waitFor({ timeout: 120_000 });
  await page.waitForTimeout(1900);
  await save(page, "command");
  await page.getByText("Done", { exact: true }).waitFor({ timeout: 120_000 });
  await api.scene.reset.mutate({ seed: 1 });
}

async function showCollect(page) {
  const hold = (key, delay) => page.keyboard.press(key, { delay });
  await page.getByRole("button", { name: "Collect" }).click();
  await page.getByLabel("Countdown").fill("0");
  await page.getByLabel("Reset time").fill("1");
  await page.getByLabel("Task").fill("Put the red block in the green bowl");
  await page.keyboard.press("Enter");
  for (const ending of ["Space", "Backspace", "Space", undefined]) {
    await page.getByRole("heading", { name: "Recording" }).waitFor();
    await hold("KeyD", 800);
    await hold("KeyA", 800);
    await hold("KeyF", 200);
    if (!ending) break;
    await page.keyboard.press(ending);
    await page.getByRole("heading", { name: "Reset the scene" }).waitFor();
  }
  await page.keyboard.down("KeyW");
  await page.waitForTimeout(300);
  await save(page, "collect");
}

mkdirSync(folder, { recursive: true });
const [engine, browser] = await Promise.all([serve(), launchBrowser()]);
try {
  const { page } = await openConsole(browser, engine.url);
  await showCommand(page, engine.api);
  await showCollect(page);
} finally {
  await browser.close();
  await engine.close();
}

// The Datasets workspace, as a reviewer uses it.
import { openConsole } from "./browser.ts";

export async function openDatasets(browser, url) {
  const { page, errors } = await openConsole(browser, url);
  const button = (name) => page.getByRole("button", { name, exact: true });
  await button("Datasets").click();
  const review = page.getByRole("region", { name: "Review" });
  const row = (name) => page.getByRole("option", { name: `Take ${name}`, exact: true });
  /** Waits until the take under review has been read. */
  const shown = async (name) => {
    await review.getByRole("heading", { name: `Take ${name}:` }).waitFor();
    await review.locator("[aria-busy=false]").waitFor();
  };
  return {
    page,
    errors,
    button,
    row,
    shown,
    async choose(name) {
      await row(name).click();
      await shown(name);
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Fills in a dialog from one of the toolbar's menus and sends it. */
    async startJob(menu, item, fields) {
      await button(menu).click();
      await page.getByRole("menuitem", { name: item }).click();
      const dialog = page.getByRole("dialog");
      for (const [name, text] of Object.entries(fields)) await dialog.locator(`input[name=${name}]`).fill(text);
      await page.keyboard.press("Enter");
      return dialog;
    },
    frame: async () => Number((await review.getByText(/^frame \d+$/).innerText()).slice("frame ".length)),
    /** The number on each video's picture, read from its bars as `numbersIn` does. Null while it is not yet there. */
    pictures: () =>
      review.locator("video").evaluateAll((videos) =>
        videos.map((video) => {
          if (video.seeking || video.readyState < video.HAVE_CURRENT_DATA) return null;
          const canvas = new OffscreenCanvas(16, 4).getContext("2d");
          canvas.imageSmoothingEnabled = false;
          canvas.drawImage(video, 0, 0, 16, 4);
          const { data } = canvas.getImageData(0, 0, 16, 1);
          return data.reduce((sum, level, i) => sum + (i % 4 === 0 && level > 128 ? 1 << (i / 4) : 0), 0);
        }),
      ),
  };
}

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { DARK, measurePicture } from "../../../core/recording/picture.ts";
import { BLURRED } from "../../../core/recording/verdict-streams.ts";

function measure(filter, width = 640, height = 480) {
  const source = `testsrc2=size=${width}x${height},${filter},format=yuv420p`;
  const args = ["-v", "error", "-f", "lavfi", "-i", source, "-frames:v", "2", "-f", "rawvideo", "-"];
  const both = execFileSync("ffmpeg", args, { maxBuffer: 1e8 });
  return measurePicture(both.subarray(both.length / 2), { width, height }, both.subarray(0, both.length / 2));
}

test("blur is told from focus at any size, and noise does not hide it", () => {
  expect(measure("gblur=sigma=1").sharpness).toBeGreaterThan(BLURRED);
  expect(measure("gblur=sigma=3", 1920, 1080).sharpness).toBeGreaterThan(BLURRED);
  expect(measure("gblur=sigma=6,noise=alls=6:allf=t").sharpness).toBeLessThan(BLURRED);
  expect(measure("lutyuv=y=128").sharpness).toBeNull();
});

test("darkness and identical pictures are seen", () => {
  expect(measure("lutyuv=y=16+val/20").brightness).toBeLessThan(DARK);
  expect(measure("lutyuv=y=16+val/4").brightness).toBeGreaterThan(DARK);
  expect(["loop=1:1", "loop=1:1,noise=alls=2:allf=t", "null"].map((filter) => measure(filter).same)).toEqual([
    true,
    false,
    false,
  ]);
});

import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { takeFolder } from "../../../drivers/storage/collection.ts";
import { soundPart } from "../../../drivers/video/mp4.ts";
import { collecting, numbersIn, range, scratchFolder } from "../../support/recording.ts";

test("of a video cut anywhere, with or without zeros after it, the whole fragments are found", async () => {
  const { folder, record } = collecting({ cameras: ["top"] });
  const whole = join(takeFolder(folder, (await record(42)).take), "top.mp4");
  const bytes = readFileSync(whole);
  expect((await soundPart(whole)).frames).toBe(42);
  const torn = join(scratchFolder(), "torn.mp4");
  const cuts = fc.integer({ min: bytes.length >> 1, max: bytes.length });
  await fc.assert(
    fc.asyncProperty(cuts, fc.constantFrom(0, 4096), async (cut, zeros) => {
      writeFileSync(torn, Buffer.concat([bytes.subarray(0, cut), Buffer.alloc(zeros)]));
      const sound = await soundPart(torn);
      truncateSync(torn, sound.bytes);
      expect(numbersIn(torn)).toEqual(range(0, sound.frames));
      // At most the one fragment that the cut ran through is gone.
      expect(bytes.subarray(sound.bytes, cut).toString("latin1").split("moof").length - 1).toBeLessThanOrEqual(1);
    }),
    { numRuns: 15 },
  );
});

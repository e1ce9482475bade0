import fc from "fast-check";
import { expect, test } from "vitest";
import { STATISTICS, statisticsOf, statisticsOfHistogram } from "../../../core/datasets/statistics.ts";

test("statistics are of the population, with quantiles between ranks", () => {
  const statistics = statisticsOf(Int32Array.of(9, 2, 4, 4, 5, 4, 5, 7));
  expect(statistics).toMatchObject({ min: 2, max: 9, mean: 5, std: 2, q50: 4.5 });
  expect(statistics.q90).toBeCloseTo(7.6);
});

test("a histogram has the statistics of the values that it counts", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(255), { minLength: 1, maxLength: 300 }), (levels) => {
      const counts = Array(256).fill(0);
      for (const level of levels) counts[level]++;
      const [counted, plain] = [statisticsOfHistogram(counts), statisticsOf(Int32Array.from(levels))];
      for (const name of STATISTICS) expect(counted[name] * 255).toBeCloseTo(plain[name], 6);
    }),
  );
});

const QUANTILES = { q01: 0.01, q10: 0.1, q50: 0.5, q90: 0.9, q99: 0.99 };

/** LeRobot's statistics, less `count`. `std` is the population form. */
export const STATISTICS = ["min", "max", "mean", "std", "q01", "q10", "q50", "q90", "q99"] as const;
export type Statistics = Record<(typeof STATISTICS)[number], number>;

function orderStatistics(count: number, ranked: (rank: number) => number) {
  const quantile = (q: number) => {
    const rank = q * (count - 1);
    const below = ranked(Math.floor(rank));
    return below + (rank % 1) * (ranked(Math.ceil(rank)) - below);
  };
  const quantiles = Object.fromEntries(Object.entries(QUANTILES).map(([name, q]) => [name, quantile(q)]));
  return { min: ranked(0), max: ranked(count - 1), ...(quantiles as typeof QUANTILES) };
}

/** Of the finite values: one NaN in a mean would spoil every sample that is normalised with it. */
export function statisticsOf(values: Float32Array | Float64Array): Statistics {
  let sorted = values.toSorted();
  if (!Number.isFinite(sorted[0]! + sorted.at(-1)!)) sorted = sorted.filter(Number.isFinite);
  if (sorted.length === 0) sorted = Float32Array.of(0);
  let sum = 0;
  for (const value of sorted) sum += value;
  const mean = sum / sorted.length;
  let squares = 0;
  for (const value of sorted) squares += (value - mean) ** 2;
  return { ...orderStatistics(sorted.length, (rank) => sorted[rank]!), mean, std: Math.sqrt(squares / sorted.length) };
}

/** Of rising values, by default spaced evenly from 0 to 1, each as often as `counts` says. */
export function statisticsOfHistogram(
  counts: number[],
  valueAt = (bin: number) => bin / (counts.length - 1),
): Statistics {
  const sumOf = (term: (value: number) => number) => counts.reduce((sum, n, bin) => sum + n * term(valueAt(bin)), 0);
  const total = sumOf(() => 1);
  const mean = sumOf((value) => value) / total;
  const ranked = (rank: number) => {
    let bin = 0;
    for (let seen = counts[0]!; seen <= rank; seen += counts[bin]!) bin++;
    return valueAt(bin);
  };
  return { ...orderStatistics(total, ranked), mean, std: Math.sqrt(sumOf((value) => (value - mean) ** 2) / total) };
}

/** Adds histograms channel by channel. */
export const addHistograms = (a: number[][], b: number[][]): number[][] =>
  a.map((counts, channel) => counts.map((count, bin) => count + b[channel]![bin]!));

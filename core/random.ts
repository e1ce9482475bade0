import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** Draws a number evenly from a range. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return (low, high) => low + (high - low) * uniformFloat64(generator);
}

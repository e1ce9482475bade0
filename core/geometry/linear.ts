/** Solves `matrix · x = rhs` for a small symmetric positive-definite matrix, by Cholesky. Undefined if it is singular. */
export function solveSymmetric(matrix: number[][], rhs: number[]): number[] | undefined {
  const size = rhs.length;
  const lower = matrix.map((row) => row.slice());
  const x = rhs.slice();
  for (let i = 0; i < size; i++) {
    const row = lower[i]!;
    for (let j = 0; j <= i; j++) {
      const other = lower[j]!;
      let sum = row[j]!;
      for (let k = 0; k < j; k++) sum -= row[k]! * other[k]!;
      if (i === j && !(sum > 1e-12 * matrix[i]![i]!)) return undefined;
      row[j] = i === j ? Math.sqrt(sum) : sum / other[j]!;
    }
    for (let k = 0; k < i; k++) x[i]! -= row[k]! * x[k]!;
    x[i]! /= row[i]!;
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i]! -= lower[k]![i]! * x[k]!;
    x[i]! /= lower[i]![i]!;
  }
  return x;
}

export const mix = (a: number[], b: number[], t: number): number[] => a.map((value, i) => value + (b[i]! - value) * t);

/** The largest difference between corresponding entries. */
export function spread(a: number[], b: number[]): number {
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i]! - b[i]!));
  return largest;
}

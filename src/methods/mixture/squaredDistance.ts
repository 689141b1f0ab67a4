import type { DenseMatrix } from '../DenseMatrix.js';

/** The squared Euclidean distance between a row of one matrix and a row of another. */
export function squaredDistance(first: DenseMatrix, firstRow: number, second: DenseMatrix, secondRow: number): number {
  const { columns, values: firstValues } = first;
  const secondValues = second.values;
  let at = firstRow * columns;
  let other = secondRow * columns;
  const end = at + columns;
  // Two sums, so that neither addition waits for the other.
  let even = 0;
  let odd = 0;
  for (; at + 1 < end; at += 2, other += 2) {
    const gap = firstValues[at] - secondValues[other];
    const nextGap = firstValues[at + 1] - secondValues[other + 1];
    even += gap * gap;
    odd += nextGap * nextGap;
  }
  const lastGap = at < end ? firstValues[at] - secondValues[other] : 0;
  return even + odd + lastGap * lastGap;
}

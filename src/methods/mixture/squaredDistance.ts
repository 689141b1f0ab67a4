import type { DenseMatrix } from '../DenseMatrix.js';

/** The squared Euclidean distance between a row of one matrix and a row of another. */
export function squaredDistance(first: DenseMatrix, firstRow: number, second: DenseMatrix, secondRow: number): number {
  const { columns, values: firstValues } = first;
  const secondValues = second.values;
  let sum = 0;
  for (let column = 0; column < columns; column++) {
    const difference = firstValues[firstRow * columns + column] - secondValues[secondRow * columns + column];
    sum += difference * difference;
  }
  return sum;
}

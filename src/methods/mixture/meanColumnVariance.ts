import type { DenseMatrix } from '../DenseMatrix.js';
import { columnMeans } from './columnMeans.js';

/** Deviations below 1e-12 of the values themselves are rounding error. */
const ROUNDING_SHARE = 1e-24;

/** The mean of the columns' sample variances; exactly 0 when all rows are the same but for rounding. */
export function meanColumnVariance(matrix: DenseMatrix): number {
  const { rows, columns, values } = matrix;
  const means = columnMeans(matrix);
  let spread = 0;
  let magnitude = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      spread += (value - means[column]) ** 2;
      magnitude += value * value;
    }
  }
  return spread > ROUNDING_SHARE * magnitude ? spread / ((rows - 1) * columns) : 0;
}

import type { DenseMatrix } from '../DenseMatrix.js';
import { columnMeans } from '../mixture/columnMeans.js';

/** A copy with each column's mean subtracted. */
export function centerColumns(matrix: DenseMatrix): DenseMatrix {
  const { rows, columns, values } = matrix;
  const means = columnMeans(matrix);
  return { rows, columns, values: values.map((value, cell) => value - means[cell % columns]) };
}

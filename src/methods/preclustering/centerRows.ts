import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';

/** A copy with each row's mean subtracted. */
export function centerRows({ rows, columns, values }: DenseMatrix): DenseMatrix {
  const centered = createMatrix(rows, columns);
  for (let from = 0; from < values.length; from += columns) {
    // Summing differences from the first value leaves a flat row exactly zero.
    const first = values[from];
    let sum = 0;
    for (let cell = from; cell < from + columns; cell++) sum += values[cell] - first;
    for (let cell = from; cell < from + columns; cell++) centered.values[cell] = values[cell] - first - sum / columns;
  }
  return centered;
}

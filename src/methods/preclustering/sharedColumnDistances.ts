import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { projectRows } from '../projectRows.js';

/** Rows whose products with all earlier rows are taken in one call. */
const BLOCK = 3;

/** The missing cells of a matrix in row order. A row's are those from `starts[row]` up to `starts[row + 1]`. */
export interface Gaps {
  starts: Int32Array;
  rows: Int32Array;
  columns: Int32Array;
}

export function listGaps(matrix: DenseMatrix): Gaps {
  const starts = new Int32Array(matrix.rows + 1);
  const rows: number[] = [];
  const columns: number[] = [];
  for (let row = 0; row < matrix.rows; row++) {
    for (let column = 0; column < matrix.columns; column++) {
      if (!Number.isNaN(matrix.values[row * matrix.columns + column])) continue;
      rows.push(row);
      columns.push(column);
    }
    starts[row + 1] = rows.length;
  }
  return { starts, rows: Int32Array.from(rows), columns: Int32Array.from(columns) };
}

/**
 * Calls `visit` with each row and its mean squared difference from every earlier row, over the columns both have; NaN
 * where they share none. With zeros in the gaps the sum is |x|² + |y|² − 2·x·y less what either row holds in the
 * other's gaps, so the work is a matrix product and loops without branches.
 */
export function sharedColumnDistances(
  matrix: DenseMatrix,
  gaps: Gaps,
  visit: (row: number, distances: Float64Array) => void,
): void {
  const { rows, columns } = matrix;
  const zeroed = matrix.values.map((value) => value || 0);
  const squaresByColumn = new Float64Array(zeroed.length);
  const norms = new Float64Array(rows);
  zeroed.forEach((value, cell) => {
    const row = Math.floor(cell / columns);
    squaresByColumn[(cell % columns) * rows + row] = value * value;
    norms[row] += value * value;
  });
  const products = new Float64Array(BLOCK * rows);
  const sums = new Float64Array(rows);
  const shared = new Int32Array(rows);

  function measureRow(row: number, productsFrom: number): void {
    const squares = rowOf(matrix, row).map((value) => value * value || 0);
    const isPresent = Uint8Array.from(rowOf(matrix, row), (value) => (Number.isNaN(value) ? 0 : 1));
    const { starts, rows: gapRows, columns: gapColumns } = gaps;
    shared.fill(columns - (starts[row + 1] - starts[row]), 0, row);
    for (let other = 0; other < row; other++)
      sums[other] = norms[row] + norms[other] - 2 * products[productsFrom + other];
    for (let gap = starts[row]; gap < starts[row + 1]; gap++) {
      const offset = gapColumns[gap] * rows;
      for (let other = 0; other < row; other++) sums[other] -= squaresByColumn[offset + other];
    }
    for (let gap = 0, end = starts[row]; gap < end; gap++) {
      sums[gapRows[gap]] -= squares[gapColumns[gap]];
      shared[gapRows[gap]] -= isPresent[gapColumns[gap]];
    }
    for (let other = 0; other < row; other++) sums[other] = shared[other] > 0 ? sums[other] / shared[other] : NaN;
  }

  for (let from = 0; from < rows; from += BLOCK) {
    const to = Math.min(rows, from + BLOCK);
    projectRows(zeroed.subarray(from * columns, to * columns), zeroed.subarray(0, to * columns), columns, products);
    for (let row = from; row < to; row++) {
      measureRow(row, (row - from) * to);
      visit(row, sums.subarray(0, row));
    }
  }
}

import { type DenseMatrix, sumOfRows } from '../DenseMatrix.js';
import { LabelledSorter } from '../statistics/LabelledSorter.js';

export interface SignedSet {
  /** Rows of the matrix. */
  genes: ArrayLike<number>;
  /** For each, whether it counts with the opposite sign. */
  inverted?: readonly boolean[];
}

/** Replaces each value by its mid-rank in its column, less (n + 1)/2, over n, for the column's n values. */
export function centreRanks({ rows, columns, values }: DenseMatrix): void {
  const sorter = new LabelledSorter(rows);
  for (let column = 0; column < columns; column++) {
    let count = 0;
    for (let cell = column; cell < rows * columns; cell += columns) {
      if (Number.isNaN(values[cell])) continue;
      sorter.values[count] = values[cell];
      sorter.labels[count++] = (cell - column) / columns;
    }
    sorter.sort(count);
    for (let first = 0, end = 0; first < count; first = end) {
      while (end < count && sorter.values[end] === sorter.values[first]) end++;
      const centred = (first + end - count) / 2 / count;
      for (let rank = first; rank < end; rank++) values[sorter.labels[rank] * columns + column] = centred;
    }
  }
}

/** A set's score in each sample: the mean of its genes' centred ranks, or NaN where it has no value. */
export function scoreSet(matrix: DenseMatrix, { genes, inverted }: SignedSet): Float64Array {
  const { columns, values } = matrix;
  const sums = sumOfRows(matrix, genes, new Float64Array(columns));
  if (!inverted?.includes(true) && !sums.includes(NaN)) return sums.map((total) => total / genes.length);
  const missing = new Int32Array(columns);
  sums.fill(0);
  for (let member = 0; member < genes.length; member++) {
    const [start, sign] = [genes[member] * columns, inverted?.[member] ? -1 : 1];
    for (let column = 0; column < columns; column++) {
      const value = values[start + column];
      if (Number.isNaN(value)) missing[column]++;
      else sums[column] += sign * value;
    }
  }
  return sums.map((total, column) => total / (genes.length - missing[column]));
}

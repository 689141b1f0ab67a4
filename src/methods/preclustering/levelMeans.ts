import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';

/**
 * Genes × levels, each level being the unweighted mean of its cell means. `levels[level]` lists the level's cells, and
 * each cell its columns; none may be empty.
 */
export function levelMeans({ rows, columns, values }: DenseMatrix, levels: number[][][]): DenseMatrix {
  const means = createMatrix(rows, levels.length);
  for (let row = 0; row < rows; row++) {
    for (let level = 0; level < levels.length; level++) {
      let sumOfMeans = 0;
      for (const cell of levels[level]) {
        let sum = 0;
        for (const column of cell) sum += values[row * columns + column];
        sumOfMeans += sum / cell.length;
      }
      means.values[row * levels.length + level] = sumOfMeans / levels[level].length;
    }
  }
  return means;
}

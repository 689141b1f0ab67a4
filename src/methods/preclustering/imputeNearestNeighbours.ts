import type { DenseMatrix } from '../DenseMatrix.js';

const NEIGHBOURS = 10;

/**
 * Fills each NaN, in place, with the mean of the ten nearest genes that have a value in its column (Troyanskaya et al.
 * 2001), and returns how many it filled. Distance is the mean squared difference over the columns two genes share, and
 * only measured values are used. A cell without any neighbour takes its gene's mean, or 0 if the gene has no values.
 */
export function imputeNearestNeighbours(matrix: DenseMatrix): number {
  const { rows, columns, values } = matrix;
  if (!values.includes(NaN)) return 0;
  const measured = { rows, columns, values: values.slice() };
  const distances = new Float64Array(rows);
  let filled = 0;
  for (let gene = 0; gene < rows; gene++) {
    const row = measured.values.subarray(gene * columns, (gene + 1) * columns);
    if (!row.includes(NaN)) continue;
    for (let other = 0; other < rows; other++) {
      let sum = 0;
      let shared = 0;
      for (let column = 0; column < columns; column++) {
        const difference = row[column] - measured.values[other * columns + column];
        if (Number.isNaN(difference)) continue;
        sum += difference * difference;
        shared++;
      }
      distances[other] = sum / shared;
    }
    const order = Array.from(distances.keys()).filter((other) => distances[other] >= 0);
    order.sort((first, second) => distances[first] - distances[second]);
    const present = row.filter((value) => !Number.isNaN(value));
    row.forEach((value, column) => {
      if (!Number.isNaN(value)) return;
      const donors = order
        .map((other) => measured.values[other * columns + column])
        .filter((donor) => !Number.isNaN(donor));
      const pool = donors.length > 0 ? donors.slice(0, NEIGHBOURS) : [...present];
      values[gene * columns + column] = pool.reduce((sum, donor) => sum + donor / pool.length, 0);
      filled++;
    });
  }
  return filled;
}

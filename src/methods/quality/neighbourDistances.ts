import type { DenseMatrix } from '../DenseMatrix.js';

/** From this many samples on, the second nearest is used, so that two spoilt samples cannot vouch for each other. */
const SAMPLES_FOR_SECOND_NEAREST = 6;

/**
 * The root mean square difference between each row (a sample) and a near one. Unlike the distance from the centre, it
 * does not single out a small group that really differs from the rest. Needs two rows, and no missing value.
 */
export function neighbourDistances({ rows, columns, values }: DenseMatrix): Float64Array {
  const nearest = new Float64Array(rows).fill(Infinity);
  const second = new Float64Array(rows).fill(Infinity);
  const offer = (row: number, squares: number): void => {
    second[row] = Math.min(second[row], Math.max(nearest[row], squares));
    nearest[row] = Math.min(nearest[row], squares);
  };
  for (let row = 1; row < rows; row++) {
    for (let other = 0; other < row; other++) {
      let squares = 0;
      for (let column = 0; column < columns; column++) {
        const difference = values[row * columns + column] - values[other * columns + column];
        squares += difference * difference;
      }
      offer(row, squares);
      offer(other, squares);
    }
  }
  return (rows >= SAMPLES_FOR_SECOND_NEAREST ? second : nearest).map((squares) => Math.sqrt(squares / columns));
}

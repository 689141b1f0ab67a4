import { rowOf } from '../DenseMatrix.js';
import type { PrincipalComponents } from '../principalComponents.js';

const MAX_COLUMNS = 3;

export interface BiplotPosition {
  /** The Mahalanobis distance from the centre, not squared. */
  mahalanobis: number;
  /** The columns whose arrows reach farthest in the row's direction, best first. */
  towardColumns: number[];
}

/**
 * Where each row lies in the plane of the first two components. A row points toward the columns in which that plane
 * puts it most above average, by the inner product of its scores and their loadings (Gabriel 1971).
 */
export function biplotPositions({ scores, loadings, variances }: PrincipalComponents): BiplotPosition[] {
  return Array.from({ length: scores.rows }, (_, row) => {
    const point = rowOf(scores, row).subarray(0, 2);
    const reaches = new Float64Array(loadings.rows);
    let squaredDistance = 0;
    point.forEach((score, axis) => {
      squaredDistance += (score * score) / variances[axis];
      for (let column = 0; column < loadings.rows; column++) {
        reaches[column] += score * loadings.values[column * loadings.columns + axis];
      }
    });
    return { mahalanobis: Math.sqrt(squaredDistance), towardColumns: takeLargestPositive(reaches) };
  });
}

function takeLargestPositive(reaches: Float64Array): number[] {
  const columns: number[] = [];
  while (columns.length < MAX_COLUMNS) {
    let best = 0;
    for (let column = 1; column < reaches.length; column++) if (reaches[column] > reaches[best]) best = column;
    if (reaches[best] <= 0) break;
    columns.push(best);
    reaches[best] = 0;
  }
  return columns;
}

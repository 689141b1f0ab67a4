import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { type Gaps, listGaps, sharedColumnDistances } from './sharedColumnDistances.js';

const NEIGHBOURS = 10;

/** For each gap, the nearest genes that have a value in its column. */
interface Neighbours {
  /** Gaps × neighbours, nearest first; an empty place has an infinite distance. */
  distances: Float64Array;
  donors: Int32Array;
}

/**
 * Fills each NaN, in place, with the mean of the ten nearest genes that have a value in its column (Troyanskaya et al.
 * 2001), and returns how many it filled. Distance is the mean squared difference over the columns two genes share, and
 * only measured values are used. A cell without any neighbour takes its gene's mean, or 0 if the gene has no values.
 */
export function imputeNearestNeighbours(matrix: DenseMatrix): number {
  const gaps = listGaps(matrix);
  if (gaps.columns.length === 0) return 0;
  const { distances, donors } = findNeighbours(matrix, gaps);

  for (let gene = 0; gene < matrix.rows; gene++) {
    const row = rowOf(matrix, gene);
    const measured = row.filter((value) => !Number.isNaN(value));
    const geneMean = measured.reduce((mean, value) => mean + value / measured.length, 0);
    for (let gap = gaps.starts[gene]; gap < gaps.starts[gene + 1]; gap++) {
      const column = gaps.columns[gap];
      let sum = 0;
      let count = 0;
      for (; count < NEIGHBOURS && distances[gap * NEIGHBOURS + count] < Infinity; count++) {
        sum += matrix.values[donors[gap * NEIGHBOURS + count] * matrix.columns + column];
      }
      row[column] = count > 0 ? sum / count : geneMean;
    }
  }
  return gaps.columns.length;
}

function findNeighbours(matrix: DenseMatrix, gaps: Gaps): Neighbours {
  const { starts, columns } = gaps;
  const distances = new Float64Array(columns.length * NEIGHBOURS).fill(Infinity);
  const donors = new Int32Array(columns.length * NEIGHBOURS);
  // For each gene, the distance beyond which a neighbour is of use to none of its gaps.
  const reaches = new Float64Array(matrix.rows).fill(Infinity);

  function offer(gene: number, donor: number, distance: number): void {
    let reach = -Infinity;
    for (let gap = starts[gene]; gap < starts[gene + 1]; gap++) {
      const first = gap * NEIGHBOURS;
      const last = first + NEIGHBOURS - 1;
      if (distance < distances[last] && !Number.isNaN(matrix.values[donor * matrix.columns + columns[gap]])) {
        let place = last;
        for (; place > first && distances[place - 1] > distance; place--) {
          distances[place] = distances[place - 1];
          donors[place] = donors[place - 1];
        }
        distances[place] = distance;
        donors[place] = donor;
      }
      reach = Math.max(reach, distances[last]);
    }
    reaches[gene] = reach;
  }

  sharedColumnDistances(matrix, gaps, (gene, toEarlier) => {
    for (let other = 0; other < gene; other++) {
      if (toEarlier[other] < reaches[gene]) offer(gene, other, toEarlier[other]);
      if (toEarlier[other] < reaches[other]) offer(other, gene, toEarlier[other]);
    }
  });
  return { distances, donors };
}

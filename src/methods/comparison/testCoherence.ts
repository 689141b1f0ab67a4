import { indexes } from '../../collections.js';
import type { Progress } from '../../Progress.js';
import { createMatrix, type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { deriveSeed, Random } from '../Random.js';
import { moments } from '../statistics/moments.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';

/** A random set that is the tested set itself must count as a tie, though its sum is rounded in another order. */
const ROUNDING = 1e-12;

export interface SignedSet {
  /** At least two distinct rows. */
  rows: number[];
  /** Those of them that are expected to run against the others. */
  inverted: number[];
}

export interface Coherence {
  coherence: number;
  randomMean: number;
  /** The 95th percentile of the random sets. */
  randomUpper: number;
  log10P: number;
}

/** Centres each row and scales it to length 1, in place, so that products are correlations. A missing value becomes 0. */
function standardizeRows(matrix: DenseMatrix): void {
  for (let row = 0; row < matrix.rows; row++) {
    const values = rowOf(matrix, row);
    const { count, mean, variance } = moments(values);
    const length = Math.sqrt(variance * (count - 1));
    values.forEach((value, column) => (values[column] = Number.isNaN(value) ? 0 : (value - mean) / length));
  }
}

function sumOfRows(matrix: DenseMatrix, rows: readonly number[]): Float64Array {
  const total = new Float64Array(matrix.columns);
  for (const row of rows) rowOf(matrix, row).forEach((value, column) => (total[column] += value));
  return total;
}

/** The squared length of a sum of unit rows is their number plus twice the sum of their correlations. */
function meanCorrelation(all: Float64Array, inverted: Float64Array, size: number): number {
  let squares = 0;
  for (let column = 0; column < all.length; column++) squares += (all[column] - 2 * inverted[column]) ** 2;
  return (squares - size) / (size * (size - 1));
}

/** Fills row k of `sums` with the sum of the first k of these rows. */
function accumulate({ columns, values }: DenseMatrix, rows: Int32Array, sums: DenseMatrix): void {
  const totals = sums.values;
  for (let count = 1; count < sums.rows; count++) {
    const [from, to] = [rows[count - 1] * columns, count * columns];
    for (let column = 0; column < columns; column++)
      totals[to + column] = totals[to - columns + column] + values[from + column];
  }
}

/**
 * Each set's mean Pearson correlation over all pairs of its rows, against random sets with as many rows and as many of
 * them inverted; p is (1 + those at least as coherent) / (1 + all), as in Phipson and Smyth (2010). One random order of
 * the rows serves every size. No row may be constant, and the matrix is overwritten.
 */
export function testCoherence(
  matrix: DenseMatrix,
  sets: readonly SignedSet[],
  { randomSets, seed, onProgress }: { randomSets: number; seed: number; onProgress?: Progress },
): Coherence[] {
  standardizeRows(matrix);
  const shapeOf = ({ rows, inverted }: SignedSet): string => `${rows.length} ${inverted.length}`;
  const shapes = new Map(sets.map((set) => [shapeOf(set), set]));
  const draws = new Map([...shapes.keys()].map((shape) => [shape, new Float64Array(randomSets)]));
  const largest = sets.reduce((most, { rows }) => Math.max(most, rows.length), 0);
  const sums = createMatrix(largest + 1, matrix.columns);
  const allRows = Int32Array.from(indexes(matrix.rows));
  for (let round = 0; round < randomSets; round++) {
    onProgress?.(round / randomSets);
    accumulate(matrix, new Random(deriveSeed(seed, round)).shuffle(allRows.slice(), largest), sums);
    for (const [shape, { rows, inverted }] of shapes) {
      draws.get(shape)![round] = meanCorrelation(rowOf(sums, rows.length), rowOf(sums, inverted.length), rows.length);
    }
  }
  for (const random of draws.values()) random.sort();

  return sets.map((set) => {
    const random = draws.get(shapeOf(set))!;
    const coherence = meanCorrelation(sumOfRows(matrix, set.rows), sumOfRows(matrix, set.inverted), set.rows.length);
    const asCoherent = randomSets - 1 - random.findLastIndex((value) => value < coherence - ROUNDING);
    const log10P = Math.log10((1 + asCoherent) / (1 + randomSets));
    return { coherence, randomMean: moments(random).mean, randomUpper: sortedQuantile(random, 0.95), log10P };
  });
}

import { indexes } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { createMatrix, type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { deriveSeed, Random } from '../Random.js';
import { moments } from '../statistics/moments.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';

/** A random set that is the tested set itself must count as a tie, though its sum is rounded in another order. */
const ROUNDING = 1e-12;

export const FIRST_DRAWS = 999;
const MOST_DRAWS_AT_ONCE = 10_000;
/** A p that rests on this many random sets as coherent is known well enough (Besag and Clifford 1991). */
const ENOUGH_AS_COHERENT = 10;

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
  /** How many it was compared with. */
  randomSets: number;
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

interface Tally {
  size: number;
  invertedCount: number;
  coherence: number;
  asCoherent: number;
  draws: number;
}

/** Adds some rounds to the tallies, and gives each its random coherences, ascending. One order of the rows serves every size. */
function drawRandomSets(
  matrix: DenseMatrix,
  tallies: readonly Tally[],
  { from, to, seed, onProgress }: { from: number; to: number; seed: number; onProgress: Progress },
): Float64Array[] {
  const shapeOf = ({ size, invertedCount }: Tally): string => `${size} ${invertedCount}`;
  const distinct = new Map(tallies.map((tally) => [shapeOf(tally), tally]));
  const shapes = new Map(
    [...distinct].map(([shape, ofShape]) => [shape, { ...ofShape, random: new Float64Array(to - from) }]),
  );
  const largest = tallies.reduce((most, { size }) => Math.max(most, size), 0);
  const sums = createMatrix(largest + 1, matrix.columns);
  const allRows = Int32Array.from(indexes(matrix.rows));
  const order = allRows.slice();
  for (let round = from; round < to; round++) {
    onProgress((round - from) / (to - from));
    order.set(allRows);
    accumulate(matrix, new Random(deriveSeed(seed, round)).shuffle(order, largest), sums);
    for (const { size, invertedCount, random } of shapes.values()) {
      random[round - from] = meanCorrelation(rowOf(sums, size), rowOf(sums, invertedCount), size);
    }
  }
  for (const { random } of shapes.values()) random.sort();
  return tallies.map((tally) => {
    const { random } = shapes.get(shapeOf(tally))!;
    tally.asCoherent += random.length - 1 - random.findLastIndex((value) => value < tally.coherence - ROUNDING);
    tally.draws = to;
    return random;
  });
}

/**
 * How many draws let the sets that few random ones have matched pass the correction together. The fewer they are among
 * the tests, the smaller a p they need; the limit is what one set alone needs, with a random set to spare.
 */
function drawsNeeded(openCount: number, testCount: number, threshold: number): number {
  return Math.ceil((Math.min(2, ENOUGH_AS_COHERENT / openCount) * testCount) / threshold);
}

export interface CoherenceOptions {
  /** Null to draw as many as it takes for an adjusted p to reach `threshold`. */
  randomSets: number | null;
  threshold: number;
  seed: number;
  onProgress?: Progress;
}

/**
 * Each set's mean Pearson correlation over all pairs of its rows, against random sets with as many rows and as many of
 * them inverted; p is (1 + those at least as coherent) / (1 + all), as in Phipson and Smyth (2010). No row may be
 * constant, and the matrix is overwritten.
 */
export function testCoherence(
  matrix: DenseMatrix,
  sets: readonly SignedSet[],
  { randomSets, threshold, seed, onProgress = () => {} }: CoherenceOptions,
): Coherence[] {
  standardizeRows(matrix);
  const tallies = sets.map(({ rows, inverted }) => ({
    size: rows.length,
    invertedCount: inverted.length,
    coherence: meanCorrelation(sumOfRows(matrix, rows), sumOfRows(matrix, inverted), rows.length),
    asCoherent: 0,
    draws: 0,
  }));
  let drawn = randomSets ?? FIRST_DRAWS;
  const first = drawRandomSets(matrix, tallies, {
    from: 0,
    to: drawn,
    seed,
    onProgress: startPart(onProgress, 0, 0.5),
  });
  while (randomSets === null) {
    const open = tallies.filter(({ asCoherent }) => asCoherent < ENOUGH_AS_COHERENT);
    const needed = open.length > 0 ? drawsNeeded(open.length, sets.length, threshold) : 0;
    if (drawn >= needed) break;
    const to = drawn + Math.min(drawn + 1, MOST_DRAWS_AT_ONCE);
    drawRandomSets(matrix, open, { from: drawn, to, seed, onProgress: () => onProgress(0.5 + drawn / needed / 2) });
    drawn = to;
  }
  return tallies.map(({ coherence, asCoherent, draws }, set) => ({
    coherence,
    randomMean: moments(first[set]).mean,
    randomUpper: sortedQuantile(first[set], 0.95),
    log10P: Math.log10((1 + asCoherent) / (1 + draws)),
    randomSets: draws,
  }));
}

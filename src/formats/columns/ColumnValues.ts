import { present } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { Column } from './Column.js';

function decimalsOf(cell: string): number {
  const [, digits = '', exponent = 0] = /(?:[.,](\d*))?(?:e([+-]?\d+))?$/i.exec(cell)!;
  return digits.length - Number(exponent);
}

/** The numbers in the first rows of a column, with what is needed to compare them with another's. */
export class ColumnValues {
  /** Those that are present, in rising order. */
  readonly sorted: Float64Array;
  readonly nonZeroCount: number;
  readonly counts: { negative: number; fractional: number; beyondOne: number };
  /** How far rounding may have moved a value. */
  readonly rounding: number;
  private knownRanks: Float64Array | undefined;

  constructor(
    readonly column: Column,
    /** By row; NaN where missing. */
    readonly values: Float64Array,
  ) {
    this.sorted = present(values.slice()).sort();
    const count = (test: (value: number) => boolean): number => this.sorted.filter(test).length;
    this.nonZeroCount = count((value) => value !== 0);
    const decimals = column.cells.slice(0, 50).map(decimalsOf);
    this.rounding = 0.501 * 10 ** -Math.max(0, ...decimals);
    this.counts = {
      negative: count((value) => value < 0),
      fractional: count((value) => !Number.isInteger(value)),
      beyondOne: count((value) => value < 0 || value > 1),
    };
  }

  quantile(share: number): number {
    return sortedQuantile(this.sorted, share);
  }

  get spread(): number {
    return this.quantile(0.9) - this.quantile(0.1);
  }

  /** A library that failed is mostly zeros. So is a column of flags, but that has many ones and nothing above. */
  get mayHaveFailed(): boolean {
    const { nonZeroCount, sorted, counts } = this;
    const areFlags = counts.beyondOne + counts.fractional === 0 && nonZeroCount * 20 > sorted.length;
    return nonZeroCount * 2 < sorted.length && !areFlags;
  }

  /** The largest gap between the two cumulative distributions, as in the Kolmogorov–Smirnov test. */
  distanceTo({ sorted: theirs }: ColumnValues): number {
    const { sorted } = this;
    let distance = 0;
    for (let ours = 0, other = 0; ours < sorted.length && other < theirs.length;) {
      const value = Math.min(sorted[ours], theirs[other]);
      while (sorted[ours] === value) ours++;
      while (theirs[other] === value) other++;
      distance = Math.max(distance, Math.abs(ours / sorted.length - other / theirs.length));
    }
    return distance;
  }

  /** The size of Spearman's correlation over the rows that both have; 0 if either is constant. */
  correlationWith(other: ColumnValues): number {
    const [first, second] = [this.ranks, other.ranks];
    let [product, firstSquares, secondSquares] = [0, 0, 0];
    for (let row = 0; row < first.length; row++) {
      if (Number.isNaN(first[row] + second[row])) continue;
      product += first[row] * second[row];
      firstSquares += first[row] ** 2;
      secondSquares += second[row] ** 2;
    }
    return Math.abs(product / Math.sqrt(firstSquares * secondSquares)) || 0;
  }

  /** Mid-ranks about their mean. */
  private get ranks(): Float64Array {
    const { sorted } = this;
    if (this.knownRanks) return this.knownRanks;
    const rankOf = new Map<number, number>();
    for (let start = 0, end = 0; start < sorted.length; start = end) {
      while (sorted[end] === sorted[start]) end++;
      rankOf.set(sorted[start], (start + end - sorted.length) / 2);
    }
    return (this.knownRanks = this.values.map((value) => rankOf.get(value) ?? NaN));
  }
}

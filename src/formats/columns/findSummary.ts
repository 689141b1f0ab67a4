import { groupBy, indexes } from '../../base/collections.js';
import { moments } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import { isTotal } from '../table/headings.js';
import { seriesOf, titledLike } from './columnTitles.js';
import type { ColumnValues } from './ColumnValues.js';

/** Each takes the values of a row in rising order. */
const SUMMARIES: Record<string, (sorted: Float64Array) => number> = {
  sum: (sorted) => moments(sorted).mean * sorted.length,
  mean: (sorted) => moments(sorted).mean,
  median: (sorted) => sortedQuantile(sorted, 0.5),
  minimum: (sorted) => sorted[0],
  maximum: (sorted) => sorted.at(-1)!,
  range: (sorted) => sorted.at(-1)! - sorted[0],
  variance: (sorted) => moments(sorted).variance,
  'standard deviation': (sorted) => Math.sqrt(moments(sorted).variance),
};

/** In a wider table, only a few sets are tried, and only for a few columns. */
export const MOST_SEARCHED = 30;
/** Of so few columns, every combination is tried. */
const MOST_COMBINED = 8;
const FEWEST_ROWS = 6;

function isEvenlySpaced(values: number[]): boolean {
  const [first, second] = values.sort((a, b) => a - b);
  return values.every((value, at) => Math.abs(value - first - at * (second - first)) < 1e-9);
}

/** The sets of columns that a summary may be of: all, a series, all but another summary, or a group. */
function setsBeside(
  candidate: ColumnValues,
  all: readonly ColumnValues[],
  samples: readonly ColumnValues[],
): ColumnValues[][] {
  const others = all.filter((other) => other !== candidate);
  const isInSeries = titledLike(others.map(({ column }) => column));
  const inSeries = others.filter(({ column }) => isInSeries(column));
  const sets = [others, inSeries, ...groupBy(inSeries, ({ column }) => seriesOf(column)).values()];
  if (others.length > MOST_SEARCHED) return sets;
  const alike = samples.filter((sample) => sample !== candidate);
  if (alike.length <= MOST_COMBINED) {
    return [...sets, ...indexes(2 ** alike.length).map((bits) => alike.filter((_, bit) => bits & (1 << bit)))];
  }
  const neighbours = indexes(alike.length).flatMap((start) =>
    indexes(alike.length - start).map((length) => alike.slice(start, start + length + 1)),
  );
  return [...sets, ...alike.map((_, left) => alike.toSpliced(left, 1)), ...neighbours];
}

/** What a column is of a set in every row, and in how many rows that is more than chance or a made-up pattern. */
function summaryOf(
  candidate: ColumnValues,
  set: ColumnValues[],
  isTitledApart: boolean,
): { name?: string; rowCount: number } {
  const rounding = set[0].counts.fractional > 0 ? set[0].rounding : 0;
  let possible = Object.keys(SUMMARIES);
  let rowCount = 0;
  for (let row = 0; row < candidate.values.length && possible.length > 0; row++) {
    const value = candidate.values[row];
    const sorted = Float64Array.from(set, ({ values }) => values[row]).sort();
    if (Number.isNaN(value + sorted.at(-1)!)) continue;
    const slack = candidate.rounding + 1e-4 * Math.abs(value);
    possible = possible.filter(
      (name) => Math.abs(SUMMARIES[name](sorted) - value) <= slack + rounding * (name === 'sum' ? set.length : 2),
    );
    const isVaried = value !== 0 && sorted.at(-1)! - sorted[0] > 4 * (slack + rounding);
    if (isVaried && (isTitledApart || !isEvenlySpaced([value, ...sorted]))) rowCount++;
  }
  return { name: possible[0], rowCount };
}

/**
 * The summary, such as "mean", that a column is of others. `samples` are those of `all` that look like samples, and
 * `isTitledApart` tells that they are titled as a series and the column is not.
 */
export function findSummary(
  candidate: ColumnValues,
  {
    all,
    samples,
    isTitledApart,
  }: { all: readonly ColumnValues[]; samples: readonly ColumnValues[]; isTitledApart: boolean },
): string | undefined {
  const isCopyOf = ({ values }: ColumnValues): boolean =>
    values.every((value, row) => Object.is(value, candidate.values[row]));
  if (samples.some((sample) => sample !== candidate && isCopyOf(sample))) {
    return isTitledApart && candidate.nonZeroCount >= FEWEST_ROWS ? 'copy' : undefined;
  }
  const isTitledTotal = isTotal(candidate.column.heading ?? '');
  for (const [position, set] of setsBeside(candidate, all, samples).entries()) {
    if (set.length < 2) continue;
    const { name, rowCount } = summaryOf(candidate, set, isTitledApart);
    if (name && (rowCount >= FEWEST_ROWS || (isTitledTotal && name === 'sum' && position < 2))) return name;
  }
  return undefined;
}

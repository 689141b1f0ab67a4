import { compareText } from '../../base/collections.js';
import { moments } from '../../methods/statistics/moments.js';
import type { MatrixRow } from './MatrixRow.js';

export type StoredRow = Omit<MatrixRow, 'mean' | 'variance'>;

const TIED_MEANS = 1e-9;

function inLabelOrder(rows: StoredRow[]): StoredRow[] {
  return rows.toSorted(
    (a, b) => compareText(a.labels[0], b.labels[0]) || compareText(a.values.join(), b.values.join()),
  );
}

export function sumRows(rows: StoredRow[]): StoredRow {
  const [first, ...others] = inLabelOrder(rows);
  const values = first.values.slice();
  for (const other of others) other.values.forEach((value, column) => (values[column] += value));
  return { ...first, labels: [first, ...others].flatMap((row) => row.labels), values };
}

/**
 * The row with the highest mean over the given columns; among equals, the one whose label sorts first. Rows with a
 * preferred label go before all others.
 */
export function highestRow(rows: StoredRow[], columns: readonly number[], preferred?: ReadonlySet<string>): StoredRow {
  const candidates = rows.filter(({ labels }) => preferred?.has(labels[0]));
  const sorted = inLabelOrder(candidates.length > 0 ? candidates : rows);
  const means = sorted.map((row) => moments(row.values, columns).mean);
  const highest = means.reduce((best, mean) => (mean > best ? mean : best), -Infinity);
  return sorted.find((_, index) => means[index] >= highest - TIED_MEANS) ?? sorted[0];
}

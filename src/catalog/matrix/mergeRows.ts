import { compareText } from '../../collections.js';
import { gather, moments } from '../../methods/statistics/moments.js';
import type { GeneReference } from '../genes/resolveGenes.js';

/** A row of an analysed matrix. */
export interface MatrixRow {
  /** Of the dataset's rows that its values came from. */
  labels: string[];
  /** In the dataset, of the row with the first label. */
  position: number;
  gene: GeneReference | null;
  values: Float64Array;
}

const TIED_MEANS = 1e-9;

/** An order that does not depend on the file's. */
export function compareRows(first: MatrixRow, second: MatrixRow): number {
  return compareText(first.labels[0], second.labels[0]) || compareText(first.values.join(), second.values.join());
}

export function sumRows(rows: MatrixRow[]): MatrixRow {
  const [first, ...others] = rows.toSorted(compareRows);
  const values = first.values.slice();
  for (const other of others) other.values.forEach((value, column) => (values[column] += value));
  return { ...first, labels: [first, ...others].flatMap((row) => row.labels), values };
}

/** The row with the highest mean over the given columns; among equals, the one whose label sorts first. */
export function highestRow(rows: MatrixRow[], columns: readonly number[]): MatrixRow {
  const sorted = rows.toSorted(compareRows);
  const means = sorted.map((row) => moments(gather(row.values, columns)).mean);
  const highest = means.reduce((best, mean) => (mean > best ? mean : best), -Infinity);
  return sorted.find((_, index) => means[index] >= highest - TIED_MEANS) ?? sorted[0];
}

import type { ReactNode } from 'react';
import type { SignificanceFragment } from '../generated/operations.js';
import { formatLog10, formatNumber, formatP, formatPercent } from '../wording.js';

export type Cell = string | number | null | undefined;

export interface Column<Row> {
  name: string;
  /** What is searched and downloaded. */
  value: (row: Row) => Cell;
  /** What is sorted, if not the value. */
  rank?: (row: Row) => Cell;
  /** What is shown, if not the value. */
  show?: (row: Row) => ReactNode;
  /** The least width in pixels; columns of text share what is left over. */
  width: number;
  numeric?: boolean;
  hint?: string;
  /** It makes way when the table is too narrow for all columns. A download always has it. */
  spare?: boolean;
}

export interface Table<Row> {
  rows: readonly Row[];
  columns: Column<Row>[];
}

/** Being an argument after the rows is what tells each column the type of a row. */
export function tableOf<Row>(rows: readonly Row[], columns: Column<NoInfer<Row>>[]): Table<Row> {
  return { rows, columns };
}

/** Without as many spare columns, from the last one back, as it takes to fit the width. */
export function fitColumns<Row>(columns: Column<Row>[], width: number): Column<Row>[] {
  let excess = columns.reduce((sum, column) => sum + column.width, 0) - width;
  const kept: Column<Row>[] = [];
  for (const column of columns.toReversed()) {
    if (column.spare && excess > 0) excess -= column.width;
    else kept.unshift(column);
  }
  return kept;
}

type Extras<Row> = Partial<Column<Row>>;
type Quantity = number | null | undefined;

/** About what a heading and its sort arrow take; capitals and digits are the wider letters. */
const headingWidth = (name: string): number =>
  Math.min(280, 6.6 * name.length + 2 * name.replace(/[^A-Z\d]/g, '').length + 32);

export function text<Row>(name: string, value: (row: Row) => Cell, extras?: Extras<Row>): Column<Row> {
  return { name, value, width: Math.max(110, headingWidth(name)), ...extras };
}

type NumberColumn = <Row>(name: string, value: (row: Row) => Quantity, extras?: Extras<Row>) => Column<Row>;

function formatted(format: (value: number) => string, width: number): NumberColumn {
  return (name, value, extras) => ({
    name,
    value,
    show: (row) => (value(row) == null ? null : format(value(row)!)),
    numeric: true,
    width: Math.max(width, headingWidth(name)),
    ...extras,
  });
}

export const number = formatted(formatNumber, 80);
export const percent = formatted(formatPercent, 76);
const probability = formatted(formatP, 96);

export function yesOrNo<Row>(name: string, value: (row: Row) => boolean | null, extras?: Extras<Row>): Column<Row> {
  const word = (row: Row): Cell => (value(row) === null ? null : value(row) ? 'yes' : 'no');
  return text(name, word, { width: headingWidth(name) + 8, ...extras });
}

type Test<Row> = (row: Row) => SignificanceFragment | null | undefined;

/** A p-value, shown and sorted by its logarithm, which does not underflow. */
export function pValue<Row>(name: string, test: Test<Row>, extras?: Extras<Row>): Column<Row> {
  // In a download, one that is too small for a double is written out as text.
  const written = ({ log10P }: SignificanceFragment): Cell =>
    log10P > -300 ? 10 ** log10P : `${(10 ** (log10P - Math.floor(log10P))).toFixed(5)}e${Math.floor(log10P)}`;
  return probability(name, (row) => test(row)?.log10P, {
    value: (row) => test(row) && written(test(row)!),
    rank: (row) => test(row)?.log10P,
    show: (row) => test(row) && formatLog10(test(row)!.log10P),
    ...extras,
  });
}

export function qValue<Row>(name: string, test: Test<Row>): Column<Row> {
  return probability(name, (row) => test(row)?.adjusted, { hint: 'p after Benjamini–Hochberg correction' });
}

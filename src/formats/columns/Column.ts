import { quote } from '../../base/wording.js';
import type { Row } from '../table/findHeader.js';
import { isMissingValue, isNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import type { ColumnUse } from './ColumnUse.js';

/** A column of a table, as far as its first rows show it. */
export interface Column {
  index: number;
  /** Null if the table has no header. */
  heading: string | null;
  /** Its first cells that are not missing. */
  cells: string[];
}

/** The user's word on the columns of a table, each by its heading or its number. */
export interface StatedColumns {
  labelColumn?: string;
  sampleColumns?: readonly string[];
  setAside?: readonly string[];
}

export function readColumns(
  { header }: Table,
  { headed, rows, missing }: { headed: boolean; rows: readonly Row[]; missing?: string },
): Column[] {
  return header.cells.map((heading, index) => ({
    index,
    heading: headed ? heading : null,
    cells: rows.map(({ cells }) => cells[index] ?? '').filter((cell) => !isMissingValue(cell) && cell !== missing),
  }));
}

/** Its heading, or else its number. */
export function nameOf({ heading, index }: Column): string {
  return heading || String(index + 1);
}

/** The same for a message. */
export function quotedName(column: Column): string {
  return column.heading ? quote(column.heading) : nameOf(column);
}

/** Spoilt values, such as "Inf", "#DIV/0!", "<0.1" or "5%", are not words, and one word does not make a column text. */
export function isText({ cells }: Column): boolean {
  const others = cells.filter((cell) => !isNumber(cell));
  const words = others.filter(
    (cell) => !/^([+-]?inf(inity)?$|#|[<>~$€£(]?\s*[+-]?[\d.,]+(\s*[%*$€£)]*|\s\S+)$)/i.test(cell),
  );
  return words.length > 1 && new Set(words).size > 2 * (cells.length - others.length);
}

export function describeUses(
  columns: readonly Column[],
  { label, values, doubtful = [] }: { label?: Column; values: readonly Column[]; doubtful?: readonly Column[] },
): ColumnUse[] {
  const uses = columns.map((column): ColumnUse => ({ name: nameOf(column), role: 'SET_ASIDE' }));
  for (const { index } of values) uses[index].role = 'VALUES';
  for (const { index } of doubtful) uses[index].role = 'DOUBTFUL';
  if (label) uses[label.index].role = 'LABELS';
  return uses;
}

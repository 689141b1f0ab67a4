import { counted } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { MAX_SHEET_CELLS } from '../limits.js';
import type { Row } from '../table/findHeader.js';
import type { Table } from '../table/Table.js';
import { matchCount, matchNames } from './matchNames.js';

/** What a sheet says under one heading, with a cell for each of its entries. */
export interface SheetColumn {
  index: number;
  heading: string;
  cells: string[];
}

export function nameOf({ heading, index }: SheetColumn): string {
  return heading || `column${index + 1}`;
}

export async function readRows(table: Table): Promise<Row[]> {
  const { file, header } = table;
  const rows: Row[] = [];
  for await (const row of table.rows(header.line + 1)) {
    if (rows.push(row) * header.cells.length > MAX_SHEET_CELLS) {
      throw new FormatError(
        file,
        `The sheet has more than the limit of ${counted(MAX_SHEET_CELLS, 'cell')}. Check that it is not the matrix.`,
        { line: row.line, code: 'TOO_LARGE' },
      );
    }
  }
  if (rows.length === 0) {
    throw new FormatError(file, 'The sheet has no rows below its header. Give a header and a row for each sample.');
  }
  return rows;
}

export function columnsOf({ header }: Table, rows: readonly Row[]): SheetColumn[] {
  return header.cells.map((heading, index) => ({ index, heading, cells: rows.map(({ cells }) => cells[index] ?? '') }));
}

/** The rows of a sheet as its columns, if its header names the samples, as iDEP's does. */
export function turnedColumns(
  { header }: Table,
  rows: readonly Row[],
  nameLists: readonly (readonly string[])[],
): SheetColumn[] | undefined {
  const names = header.cells.slice(1);
  if (!nameLists.some((list) => matchCount(matchNames(list, names)) > 1)) return undefined;
  return [header, ...rows].map(({ cells }, index) => ({
    index,
    heading: cells[0],
    cells: names.map((_, entry) => cells[entry + 1] ?? ''),
  }));
}

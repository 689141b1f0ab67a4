import { joined, quote } from '../../base/wording.js';
import { chooseColumns, type Columns, type FixedColumns } from '../columns/chooseColumns.js';
import { FormatError } from '../FormatError.js';
import type { Row } from '../table/findHeader.js';
import { inferNumberStyle, type NumberStyle } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { hasHeader } from './hasHeader.js';
import type { MatrixOptions } from './Matrix.js';

export interface MatrixLayout extends Columns {
  /** Null if the table has no header. */
  headings: string[] | null;
  firstDataLine: number;
  style: NumberStyle;
}

/** Works out from the first rows of a table where its names and values are, and how its numbers are written. */
export function findLayout(table: Table, options: MatrixOptions): Promise<MatrixLayout> {
  const { file, header } = table;
  if (header.cells.length === 1) {
    throw new FormatError(
      file,
      'The table has only one column. Give row labels and values, separated by tabs, commas, semicolons or spaces.',
      { line: header.line },
    );
  }
  const headed = hasHeader(table);
  if (headed && table.preview.length === 0) {
    throw new FormatError(file, 'The table has no rows below its header. Check that the file was not cut short.', {
      line: header.line,
    });
  }
  return completeLayout(table, { headed, firstDataLine: header.line + Number(headed) }, options);
}

/** The layout of a format that fixes where its values are. */
export function knownLayout(
  table: Table,
  known: FixedColumns & { headed?: boolean; firstDataLine?: number },
  options: MatrixOptions,
): Promise<MatrixLayout> {
  const { headed = true, firstDataLine = table.header.line + Number(headed) } = known;
  return completeLayout(table, { headed, firstDataLine, fixed: known }, options);
}

async function completeLayout(
  table: Table,
  { headed, firstDataLine, fixed }: { headed: boolean; firstDataLine: number; fixed?: FixedColumns },
  options: MatrixOptions,
): Promise<MatrixLayout> {
  const { file, header } = table;
  const rows = [header, ...table.preview].filter(({ line }) => line >= firstDataLine);
  const columns = await chooseColumns(table, { ...options, headed, rows, fixed });
  const unnamed = headed ? columns.valueColumns.find((column) => header.cells[column] === '') : undefined;
  if (unnamed !== undefined) {
    throw new FormatError(file, 'The column has values but no name. Name it in the header, or remove it.', {
      line: header.line,
      column: unnamed + 1,
      columns: columns.uses,
    });
  }
  const style = findStyle(table, rows, columns.valueColumns);
  const notes = [...table.notes, ...columns.notes];
  const others = columns.uses.flatMap(({ name, role }, column) =>
    role !== 'SET_ASIDE' ? [] : headed && header.cells[column] ? quote(name) : name,
  );
  if (others.length > 0) {
    notes.push(`Set aside as annotation, not values: column${others.length > 1 ? 's' : ''} ${joined(others, 30)}.`);
  }
  if (style.decimalMark === ',') notes.push('Commas in numbers were read as decimal marks.');
  if (style.grouped)
    notes.push(`${style.decimalMark === ',' ? 'Points' : 'Commas'} in numbers were read as thousands separators.`);
  return {
    ...columns,
    notes,
    style,
    headings: headed ? header.cells : null,
    firstDataLine,
  };
}

function findStyle(table: Table, rows: readonly Row[], valueColumns: readonly number[]): NumberStyle {
  const valuesOf = ({ cells }: Row): string[] => valueColumns.map((column) => cells[column] ?? '');
  const style = inferNumberStyle(rows.flatMap(valuesOf), { doubtPoints: table.separator === ';', mayBeCounts: true });
  if (!('ambiguous' in style)) return style;
  const cell = style.ambiguous;
  const row = rows.find((candidate) => valuesOf(candidate).includes(cell))!;
  throw new FormatError(
    table.file,
    `${quote(cell)} could be ${cell.replace(',', '.')} or ${cell.replace(/[.,]/, '')}, and no other value tells which. ` +
      'Save the table tab-separated, with decimal points and without thousands separators.',
    { line: row.line, column: valueColumns[valuesOf(row).indexOf(cell)] + 1 },
  );
}

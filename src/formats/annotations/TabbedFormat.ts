import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { splitCells } from '../table/cells.js';
import type { Line } from '../text/LineSplitter.js';

/** A tab-separated format whose columns are fixed by its publisher. */
export interface TabbedFormat {
  name: string;
  fewestColumns: number;
  /** What some columns must hold, which also catches columns that were moved. */
  rules: [column: number, pattern: RegExp, description: string][];
}

/** The cells of a line, checked against its format. */
export function readCells(file: InputFile, { text, number: line }: Line, format: TabbedFormat): string[] {
  const cells = splitCells(text, '\t');
  const fix = 'Give the file as it was published, and check that it was not cut short.';
  if (cells.length < format.fewestColumns) {
    throw new FormatError(
      file,
      `The line has ${counted(cells.length, 'tab-separated column')}, but ${format.name} has at least ${format.fewestColumns}. ${fix}`,
      { line },
    );
  }
  for (const [column, pattern, description] of format.rules) {
    if (!pattern.test(cells[column - 1])) {
      throw new FormatError(
        file,
        `${quote(cells[column - 1])} is not ${description}, which ${format.name} has here. ${fix}`,
        { line, column },
      );
    }
  }
  return cells;
}

/** Comments, a spreadsheet's empty rows, and the header of an NCBI file even if it has lost its "#". */
export function isComment(text: string): boolean {
  return /^\s*"?([!#]|tax_id\b|[\s,;"]*$)/i.test(text);
}

/** The taxon that starts a line of an NCBI file, read without splitting the line, since most lines are not wanted. */
export function leadingTaxon(text: string): number | undefined {
  return /^\d{1,9}\t/.test(text) ? parseInt(text, 10) : undefined;
}

/** NCBI writes "-" in an empty cell. */
export function optional(cell: string): string | null {
  return cell === '' || cell === '-' ? null : cell;
}

/** The distinct items of a cell that separates them with "|". */
export function items(cell: string): string[] {
  return [...new Set(cell.split('|').flatMap((item) => optional(item.trim()) ?? []))];
}

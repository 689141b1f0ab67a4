import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_LINE_BYTES } from '../limits.js';
import type { Line } from '../text/LineSplitter.js';
import { endsInsideQuotes, type Separator } from './cells.js';

const MAX_LINES_IN_ROW = 50;

/** Joins the lines of a row that has line breaks inside quotes, as spreadsheets write them. A break becomes a space. */
export class RowJoiner {
  private open: Line | null = null;

  constructor(
    private readonly file: InputFile,
    private readonly separator: Separator,
  ) {}

  /** The row that this line completes, or null. */
  add(line: Line): Line | null {
    const { open, separator } = this;
    if (open === null && line.text.startsWith('#')) return line;
    // A tab inside the quotes, like a long run of lines, shows that a stray quote is swallowing rows.
    const isTooLong = open && (line.number - open.number > MAX_LINES_IN_ROW || open.text.length > MAX_LINE_BYTES);
    if (isTooLong || (open && /^[^"]*\t/.test(line.text))) this.end();
    const row = open ? { text: `${open.text} ${line.text}`, number: open.number, ended: line.ended } : line;
    this.open = endsInsideQuotes(row.text, separator) ? row : null;
    return this.open ? null : row;
  }

  end(): void {
    if (this.open === null) return;
    throw new FormatError(
      this.file,
      'A quote (") opens a cell and is never closed. Close or remove it, and check that the file was not cut short.',
      { line: this.open.number },
    );
  }
}

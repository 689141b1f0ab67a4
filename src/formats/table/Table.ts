import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_COLUMNS, MAX_LINE_BYTES } from '../limits.js';
import type { Line } from '../text/LineSplitter.js';
import { readLines } from '../text/readLines.js';
import { filledWidth, type Separator, splitCells } from './cells.js';
import { chooseSeparator } from './chooseSeparator.js';
import { findHeader, type Row } from './findHeader.js';
import { RowJoiner } from './RowJoiner.js';

/** The preview ends once it has both the lines and the characters of one of these, so wide tables give fewer lines. */
const PREVIEW_SIZES = [
  { lines: 1000, characters: 0 },
  { lines: 10, characters: 2 ** 20 },
  { lines: 3, characters: MAX_LINE_BYTES },
];

/** The lines between which GEO's formats have their table. */
export const TABLE_BEGIN = /^"?!\w+_table_begin/i;
export const TABLE_END = /^"?!\w+_table_end/i;

/** Where a format has its table among other lines. Its header is then the first row from line `from`. */
export interface TableBounds {
  from: number;
  hasEndMark?: boolean;
}

/** Delimited text whose layout was told from its first lines. It holds no stream open between calls. */
export class Table {
  private constructor(
    readonly file: InputFile,
    readonly separator: Separator,
    /** The first row below any titles, with a cell for each column. It is data if the file has no header. */
    readonly header: Row,
    /** Whether the header was one cell short, as R writes it, and has been given an empty corner. */
    readonly hasShortHeader: boolean,
    readonly titles: Row[],
    /** The first rows below the header. */
    readonly preview: Row[],
    /** The last comment above the table. */
    readonly comment: string | undefined,
    private readonly bounds: TableBounds | undefined,
  ) {}

  static async open(file: InputFile, bounds?: TableBounds): Promise<Table> {
    const { lines, comment } = await readPreview(file, bounds);
    const separator = chooseSeparator(lines.map(({ text }) => text));
    const joiner = new RowJoiner(file, separator);
    const rows = lines
      .flatMap((line) => joiner.add(line) ?? [])
      .filter(({ text }) => !isSkipped(text, separator))
      .map((line) => toRow(file, line, separator));
    if (rows.length === 0) {
      joiner.end();
      throw new FormatError(file, 'The file has only comments or empty rows. Check that it was saved in full.');
    }
    const { header, isShort } = bounds
      ? { header: rows[0], isShort: false }
      : findHeader(rows, {
          separator,
          comment: comment && toRow(file, { ...comment, text: comment.text.slice(1) }, separator),
        });
    const preview = rows.filter(({ line }) => line > header.line);
    if (preview.length === 0) joiner.end();
    const names = isShort ? ['', ...header.cells] : header.cells;
    const isUsed = (column: number): boolean => preview.some(({ cells }) => cells[column]);
    const width = Math.max(filledWidth(names), names.findLastIndex((_, column) => isUsed(column)) + 1);
    const titles = rows.filter(({ line }) => line < header.line);
    const firstRow = { cells: names.slice(0, width), line: header.line };
    return new Table(file, separator, firstRow, isShort, titles, preview, comment?.text, bounds);
  }

  get notes(): string[] {
    if (this.titles.length === 0) return [];
    return [`Skipped ${counted(this.titles.length, 'line')} above the table, from ${quote(this.titles[0].cells[0])}.`];
  }

  /** The text of each row, from line `from` to the end of the file. */
  async *lines(from: number): AsyncGenerator<Line> {
    const joiner = new RowJoiner(this.file, this.separator);
    for await (const lines of linesWithin(this.file, this.bounds)) {
      for (const line of lines) {
        const row = joiner.add(line);
        if (row && row.number >= from && !isSkipped(row.text, this.separator)) yield row;
      }
    }
    joiner.end();
  }

  /** The cells of each row from line `from`. A row may be short, since some programs drop empty last cells. */
  async *rows(from: number): AsyncGenerator<Row> {
    for await (const line of this.lines(from)) {
      const row = toRow(this.file, line, this.separator);
      if (filledWidth(row.cells) > this.header.cells.length) throw this.wrongWidth(row);
      yield row;
    }
  }

  wrongWidth({ cells, line }: Row): FormatError {
    const expected = this.header.cells.length;
    const isShort = cells.length < expected;
    const fix = isShort
      ? 'Write NA for missing values, and check that the file was not cut short.'
      : 'Give every column a name, and put quotes around text that holds the separator.';
    return new FormatError(
      this.file,
      `The row has ${counted(isShort ? cells.length : filledWidth(cells), 'cell')}, but the table has ${counted(expected, 'column')}. ${fix}`,
      { line, column: Math.min(cells.length, expected) + 1 },
    );
  }
}

async function* linesWithin(file: InputFile, bounds: TableBounds | undefined): AsyncGenerator<Line[]> {
  for await (const batch of readLines(file, 'a delimited table')) {
    const lines = bounds ? batch.filter(({ number }) => number >= bounds.from) : batch;
    const end = bounds?.hasEndMark ? lines.findIndex(({ text }) => TABLE_END.test(text)) : -1;
    yield end < 0 ? lines : lines.slice(0, end);
    if (end >= 0) return;
  }
  if (!bounds?.hasEndMark) return;
  throw new FormatError(
    file,
    'The table lacks its closing line, "!…_table_end", so the file was cut short. Download it again.',
  );
}

async function readPreview(
  file: InputFile,
  bounds: TableBounds | undefined,
): Promise<{ lines: Line[]; comment: Line | undefined }> {
  const lines: Line[] = [];
  let comment: Line | undefined;
  let characters = 0;
  for await (const batch of linesWithin(file, bounds)) {
    for (const line of batch) {
      if (line.text.startsWith('#') && lines.length === 0) comment = line;
      else if (!/^#(?!N\/A)|^"?!\w+_table_/.test(line.text) && !/^[\s,;|]*$/.test(line.text)) {
        lines.push(line);
        characters += line.text.length;
        if (PREVIEW_SIZES.some((size) => lines.length >= size.lines && characters >= size.characters)) {
          return { lines, comment };
        }
      }
    }
  }
  return { lines, comment };
}

/** Empty rows, comments, Markdown's code fences and GEO's marks. "#N/A" or "#12" before other cells is a row's name. */
function isSkipped(text: string, separator: Separator): boolean {
  if (!text.startsWith('#')) return !/[^\s,;|"]/.test(text) || /^(```|"?!\w+_table_(begin|end))/.test(text);
  return /^#[\s#]/.test(text) || filledWidth(splitCells(text, separator)) === 1;
}

function toRow(file: InputFile, { text, number }: Line, separator: Separator): Row {
  const cells = splitCells(text, separator);
  if (cells.length > MAX_COLUMNS) {
    throw new FormatError(
      file,
      `The row has more than the limit of ${counted(MAX_COLUMNS, 'column')}. Check that the file has line ends.`,
      { line: number, code: 'TOO_LARGE' },
    );
  }
  return { cells, line: number };
}

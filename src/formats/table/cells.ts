import { MAX_COLUMNS } from '../limits.js';

/** A space stands for any run of spaces. */
export type Separator = '\t' | ';' | ',' | '|' | ' ';

const NEVER_CLOSED = -1;
const NOT_QUOTED = -2;

export function skipSpaces(text: string, start: number): number {
  let position = start;
  while (position < text.length && text.charCodeAt(position) === 32) position++;
  return position;
}

function endsCell(text: string, position: number, separator: Separator): boolean {
  const next = separator === ' ' ? position : skipSpaces(text, position);
  return next === text.length || text[next] === separator;
}

/** A quote inside quotes is doubled (RFC 4180) or follows a backslash (R's write.table). */
function findClosingQuote(text: string, start: number, separator: Separator): number {
  const opening = skipSpaces(text, start);
  if (text[opening] !== '"') return NOT_QUOTED;
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    if (endsCell(text, at + 1, separator)) return at;
    if (text[at - 1] === '\\') continue;
    if (text[at + 1] !== '"') return NOT_QUOTED;
    at++;
  }
  return NEVER_CLOSED;
}

/** Where the cell that begins at `start` ends: at its separator, or at the end of the text. */
export function findCellEnd(text: string, start: number, separator: Separator): number {
  const end = text.indexOf(separator, Math.max(start, findClosingQuote(text, start, separator)));
  return end < 0 ? text.length : end;
}

/** The text of a cell without its padding and quotes. */
export function unquote(raw: string): string {
  const cell = raw.trim();
  if (cell.length < 2 || !cell.startsWith('"') || !cell.endsWith('"')) return cell;
  return cell
    .slice(1, -1)
    .replace(/["\\]"/g, '"')
    .trim();
}

/** The cells of a row, stopping one past the limit on columns. */
export function splitCells(text: string, separator: Separator): string[] {
  const cells: string[] = [];
  for (let start = 0; start <= text.length && cells.length <= MAX_COLUMNS;) {
    if (separator === ' ' && (start = skipSpaces(text, start)) === text.length) break;
    const end = findCellEnd(text, start, separator);
    cells.push(unquote(text.slice(start, end)));
    start = end + 1;
  }
  return cells;
}

/** Whether the text ends inside a quoted cell, which then goes on in the next line. */
export function endsInsideQuotes(text: string, separator: Separator): boolean {
  let start = 0;
  for (let quote = text.indexOf('"'); quote >= 0; quote = text.indexOf('"', start)) {
    while (start <= quote) {
      if (separator === ' ') start = skipSpaces(text, start);
      if (findClosingQuote(text, start, separator) === NEVER_CLOSED) return true;
      start = findCellEnd(text, start, separator) + 1;
    }
  }
  return false;
}

/** The number of cells up to the last that is not empty. */
export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

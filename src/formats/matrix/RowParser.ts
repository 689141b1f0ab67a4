import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { findCellEnd, skipSpaces, splitCells, unquote } from '../table/cells.js';
import { isMissingValue, isNumber, type NumberStyle, toPlainNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { detach } from '../text/detach.js';
import type { Line } from '../text/LineSplitter.js';
import type { MatrixLayout } from './findLayout.js';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const [QUOTE, MINUS, ZERO] = [34, 45, 48];
const LABEL = -1;
const SET_ASIDE = -2;

/** Turns the text of a row into its label and values, without making a string of each cell. */
export class RowParser {
  /** For each column, the index of its value, or LABEL or SET_ASIDE. */
  private readonly roles: Int32Array;
  private readonly missingNumber: number;

  constructor(
    private readonly table: Table,
    private readonly layout: MatrixLayout,
    private readonly missing: string | undefined,
  ) {
    this.roles = new Int32Array(table.header.cells.length).fill(SET_ASIDE);
    layout.valueColumns.forEach((column, index) => (this.roles[column] = index));
    if (layout.labelColumn !== null) this.roles[layout.labelColumn] = LABEL;
    this.missingNumber = missing ? Number(missing.replace(',', '.')) : NaN;
  }

  parse(line: Line): { label: string; values: Float64Array } {
    const { text } = line;
    const { length } = text;
    const { roles, missingNumber } = this;
    const { separator } = this.table;
    const separatorCode = separator.charCodeAt(0);
    const markCode = this.layout.style.decimalMark.charCodeAt(0);
    const values = new Float64Array(this.layout.valueColumns.length);
    let label = '';
    let start = 0;
    for (let column = 0; column < roles.length; column++) {
      if (separatorCode === 32 && (start = skipSpaces(text, start)) === length) start++;
      if (start > length) throw this.wrongWidth(line);
      const role = roles[column];
      if (role >= 0 && start < length) {
        // Digits below 2^53 and a power of ten up to 10^22 are exact, so their quotient is correctly rounded
        // (Clinger 1990). Any other cell is left to parseCell.
        let at = start;
        const isQuoted = text.charCodeAt(at) === QUOTE;
        if (isQuoted) at++;
        const isNegative = at < length && text.charCodeAt(at) === MINUS;
        if (isNegative) at++;
        const firstDigit = at;
        let digits = 0;
        let mark = -1;
        for (; at < length; at++) {
          const code = text.charCodeAt(at);
          if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
          else if (code === markCode && mark < 0 && (isQuoted || code !== separatorCode)) mark = at;
          else break;
        }
        const decimals = mark < 0 ? 0 : at - mark - 1;
        const isExact = at - firstDigit > (mark < 0 ? 0 : 1) && digits <= Number.MAX_SAFE_INTEGER && decimals <= 22;
        const isClosed = !isQuoted || text.charCodeAt(at++) === QUOTE;
        if (isExact && isClosed && (at === length || text.charCodeAt(at) === separatorCode)) {
          const size = decimals === 0 ? digits : digits / POWERS_OF_TEN[decimals];
          const value = isNegative ? -size : size;
          values[role] = value === missingNumber ? NaN : value;
          start = at + 1;
          continue;
        }
      }
      const end = findCellEnd(text, start, separator);
      if (role >= 0) values[role] = this.parseCell(unquote(text.slice(start, end)), line, column);
      else if (role === LABEL) label = detach(unquote(text.slice(start, end)));
      start = end + 1;
    }
    if (start < length && splitCells(text.slice(start), separator).some(Boolean)) throw this.wrongWidth(line);
    return { label, values };
  }

  private parseCell(cell: string, line: Line, column: number): number {
    if (cell === this.missing || isMissingValue(cell)) return NaN;
    const value = Number(toPlainNumber(cell, this.layout.style) ?? NaN);
    if (Number.isFinite(value)) return value === this.missingNumber ? NaN : value;
    const heading = this.layout.headings?.[column];
    throw new FormatError(
      this.table.file,
      `${quote(cell)}${heading ? ` under ${quote(heading)}` : ''} ${explain(cell, value, this.layout.style)}`,
      { line: line.number, column: column + 1 },
    );
  }

  private wrongWidth({ text, number }: Line): FormatError {
    return this.table.wrongWidth({ cells: splitCells(text, this.table.separator), line: number });
  }
}

function explain(cell: string, value: number, { decimalMark }: NumberStyle): string {
  if (!Number.isNaN(value) || /^[+-]?(inf|infinity|∞)$/i.test(cell)) {
    return 'is infinite, as the logarithm of 0 is. Write NA in its place, or add a small number before taking logarithms.';
  }
  if (isNumber(cell)) {
    const mark = decimalMark === '.' ? 'point' : 'comma';
    return `does not fit the other values, which were read with a decimal ${mark}. Use one decimal mark and no thousands separators.`;
  }
  return 'is not a number. Correct it, write NA in its place, or give it as the code for missing values.';
}

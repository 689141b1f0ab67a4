import { counted } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { filledWidth } from '../table/cells.js';
import { isLabelHeading, shapeOf } from '../table/headings.js';
import { isMissingValue, isNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';

/** Whether the first row of a matrix names its columns or is data. Sample names may be numbers, so it can be unclear. */
export function hasHeader(table: Table): boolean {
  const verdict = judgeFirstRow(table);
  if (verdict === 'unclear') {
    throw new FormatError(
      table.file,
      'This line could be sample names or a row of values. If it is the header, write "gene" in its first cell, ' +
        'over the row labels; if not, add a header above it.',
      { line: table.header.line },
    );
  }
  const title = table.titles.at(-1);
  if (verdict === 'data' && title && filledWidth(title.cells) > 1) {
    throw new FormatError(
      table.file,
      `The line has ${counted(filledWidth(title.cells), 'cell')}, but the rows below have ${table.header.cells.length}. ` +
        'If it is the header, give every column one name; if it is a title, start it with #.',
      { line: title.line },
    );
  }
  return verdict === 'header';
}

function judgeFirstRow({ header, preview, hasShortHeader }: Table): 'header' | 'data' | 'unclear' {
  const [corner, ...rest] = header.cells;
  const isLikeLabels = (cell: string): boolean => preview.some(({ cells }) => shapeOf(cells[0]) === shapeOf(cell));
  if (hasShortHeader) {
    const mayBeShortRow =
      rest.length > 1 && !isNumber(rest[0]) && isLikeLabels(rest[0]) && rest.slice(1).every(isNumber);
    return mayBeShortRow ? 'unclear' : 'header';
  }
  if (corner === '' || isLabelHeading(corner) || preview.length === 0) return 'header';

  const overNumbers = rest.filter((_, index) => preview.some(({ cells }) => isNumber(cells[index + 1] ?? '')));
  const numbers = overNumbers.filter(isNumber);
  const names = overNumbers.filter((cell) => (isNumber(cell) ? /^0\d/.test(cell) : !isMissingValue(cell)));
  if (names.length * 2 > overNumbers.length || overNumbers.length === 0) return 'header';
  if (names.length > 0) return isLikeLabels(corner) ? 'unclear' : 'header';
  if (numbers.length < overNumbers.length || numbers.some((cell) => cell.startsWith('-'))) return 'data';

  // Times and sample numbers rise from left to right, which values seldom do.
  const series = (isNumber(corner) ? [corner, ...numbers] : numbers).map((cell) => Number(cell.replace(',', '.')));
  const rises = series.length > 2 && series.every((value, index) => index === 0 || value >= series[index - 1]);
  const isSeries = rises && series.at(-1)! > series[0];
  if (isNumber(corner) || isMissingValue(corner))
    return isSeries && series.every(Number.isInteger) ? 'unclear' : 'data';
  return isLikeLabels(corner) && (/\d/.test(corner) || !isSeries) ? 'data' : 'unclear';
}

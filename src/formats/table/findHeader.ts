import { filledWidth, type Separator } from './cells.js';
import { mostFrequent } from './chooseSeparator.js';
import { isLabelHeading } from './headings.js';
import { isMissingValue, isNumber } from './numbers.js';

export interface Row {
  cells: string[];
  line: number;
}

/**
 * Finds the first row of the table proper, below any titles: its header, if it has one. `isShort` tells that it lacks
 * the cell over the row names, as R writes it. `comment` is the last comment above the rows, which may be the header.
 */
export function findHeader(
  rows: readonly Row[],
  { separator, comment }: { separator: Separator; comment: Row | undefined },
): { header: Row; isShort: boolean } {
  // Trailing separators and empty last cells look alike, so the table's width lies between these two.
  const lower = rows.slice(Math.floor(rows.length / 2));
  const most = mostFrequent(lower.map(({ cells }) => cells.length));
  const typical = lower.filter(({ cells }) => cells.length === most);
  const least = Math.max(...typical.map(({ cells }) => filledWidth(cells)));
  const fits = ({ cells }: Row): boolean => filledWidth(cells) >= least && filledWidth(cells) <= most;

  const first = rows.find(({ cells }) => filledWidth(cells) >= least - 1)!;
  const firstFitting = rows.find(fits)!;
  if (comment && fits(comment) && !isPlainlyHeader(firstFitting)) {
    if (separator === '\t' || isLabelHeading(comment.cells[0])) return { header: comment, isShort: false };
  }

  const between = rows.slice(rows.indexOf(first), rows.indexOf(firstFitting));
  const isTitle = ({ cells }: Row): boolean =>
    filledWidth(cells) < least - 1 ||
    (filledWidth(cells) === 1 && (cells.length > 1 || /[\s=]/.test(cells[0]))) ||
    (separator === ' ' && cells.length > most);
  const header = isPlainlyHeader(firstFitting) ? firstFitting : (between.find((row) => !isTitle(row)) ?? firstFitting);
  const width = filledWidth(header.cells);
  return { header, isShort: width === least - 1 && header.cells.length < most };
}

function isPlainlyHeader({ cells: [corner, ...names] }: Row): boolean {
  return isLabelHeading(corner) || (corner === '' && names.some((name) => !isNumber(name) && !isMissingValue(name)));
}

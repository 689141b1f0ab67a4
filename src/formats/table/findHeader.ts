import { filledWidth, type Separator } from './cells.js';
import { mostFrequent } from './chooseSeparator.js';
import { isLabelHeading } from './headings.js';
import { isMissingValue, isNumber } from './numbers.js';

export interface Row {
  cells: string[];
  line: number;
}

const MOST_WIDE_TITLES = 3;

/**
 * Finds the first row of the table proper, below any titles: its header, if it has one. `isShort` tells that it lacks
 * the cell over the row names, as R writes it. `comment` is the last comment above the rows, which may be the header.
 */
export function findHeader(
  rows: readonly Row[],
  { separator, comment }: { separator: Separator; comment: Row | undefined },
): { header: Row; isShort: boolean } {
  // Titles must not outvote a small table, so its width is taken from a usual header down, or from the lower half.
  const half = Math.floor(rows.length / 2);
  const headed = rows.slice(0, half).findLastIndex((row) => row.cells[0] !== '' && isPlainlyHeader(row));
  // Trailing separators and empty last cells look alike, so the table's width lies between these two.
  const most = mostFrequent(rows.slice(headed < 0 ? half : headed).map(({ cells }) => cells.length));
  const least = Math.max(...rows.map(({ cells }) => (cells.length === most ? filledWidth(cells) : 0)));
  const fits = ({ cells }: Row): boolean => filledWidth(cells) >= least && filledWidth(cells) <= most;
  const fitting = rows.filter(fits);
  const [firstFitting] = fitting;

  // The last of cBioPortal's comments gives each column a number.
  if (comment && !isPlainlyHeader(firstFitting) && !comment.cells.every(isNumber)) {
    const isAsWide = fits(comment) || (comment.cells.length > most && comment.cells.length === rows[0].cells.length);
    if (isAsWide && (separator === '\t' || isLabelHeading(comment.cells[0])))
      return { header: comment, isShort: false };
  }
  // A title or a row of group names may be as wide as the table, but a header such as "gene, a, b" below it prevails.
  for (const row of fitting.slice(0, MOST_WIDE_TITLES + 1)) {
    if (row.cells[0] !== '' && isPlainlyHeader(row)) return { header: row, isShort: false };
    if (isLabelHeading(row.cells[0]) || row.cells.filter(isNumber).length * 2 >= least) break;
  }
  if (isPlainlyHeader(firstFitting)) return { header: firstFitting, isShort: false };

  const isTitle = ({ cells }: Row): boolean =>
    filledWidth(cells) < least - 1 ||
    (filledWidth(cells) === 1 && (cells.length > 1 || /[\s=]/.test(cells[0]))) ||
    (cells.length > most && (separator === ' ' || isLabelHeading(firstFitting.cells[0])));
  const header = rows.find((row) => row === firstFitting || !isTitle(row))!;
  return { header, isShort: filledWidth(header.cells) === least - 1 && header.cells.length < most };
}

function isPlainlyHeader({ cells: [corner, ...names] }: Row): boolean {
  return (corner === '' || isLabelHeading(corner)) && names.some((name) => !isNumber(name) && !isMissingValue(name));
}

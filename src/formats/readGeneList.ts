import { counted, listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { MAX_LIST_ENTRIES } from './limits.js';
import { SCORE_HEADINGS } from './readScores.js';
import { tooLarge } from './refuseExcess.js';
import { filledWidth, splitCells } from './table/cells.js';
import { chooseSeparator, mostFrequent } from './table/chooseSeparator.js';
import { areRowNumbers, isAnonymous, isGeneHeading, simplify } from './table/headings.js';
import { isMissingValue, isNumber } from './table/numbers.js';
import { readLines } from './text/readLines.js';

const MOST_TITLES = 5;
/** Nobody selects genes at a larger p-value, adjusted or not. */
const LOOSEST_THRESHOLD = 0.25;
/** A table of scores with more rows than this is a ranking of all genes. */
const MOST_SELECTED = 8000;
/** Yeast has symbols such as "ARG5,6". */
const SYMBOL_WITH_COMMA = /^[a-z]{3}\d{1,2},\d{1,2}$/i;
const isHeading = (cell: string): boolean => isGeneHeading(cell) || isAnonymous(cell) || /^(V1|0)$/.test(cell);

/**
 * Reads gene names: one a line, several a line, or a column of a table. With `isSelection`, a table of all the genes
 * that were tested is refused.
 */
export async function readGeneList(
  original: InputFile,
  { isSelection = false } = {},
): Promise<{ genes: string[]; notes: string[] }> {
  const file = await asText(original);
  const tooMany = tooLarge(file, `A list may have at most ${counted(MAX_LIST_ENTRIES, 'gene')}.`);
  const texts: string[] = [];
  for await (const lines of readLines(file, 'a list of genes')) {
    for (const { text } of lines) if (!/^"?#[\s#]|^```|^[\s,;|"]*$/.test(text)) texts.push(text.replace(/^#/, ''));
    if (texts.length > MAX_LIST_ENTRIES + MOST_TITLES) throw tooMany;
  }
  // A bar joins a symbol to its number, as in "TP53|7157", unless a header shows that it separates columns.
  const chosen = chooseSeparator(texts.slice(0, 1000).map((text) => text.replaceAll(' /// ', '')));
  const hasBarHeader = texts.slice(0, MOST_TITLES).some((text) => text.split('|').some(isGeneHeading));
  const separator = chosen === '|' && !hasBarHeader ? '\t' : chosen;
  const rows = texts.map((text) => (SYMBOL_WITH_COMMA.test(text) ? [text] : splitCells(text, separator)));

  if (isSelection) refuseAllResults(file, rows);
  const notes: string[] = [];
  const cells = chooseCells(file, rows, notes).filter((cell) => !isMissingValue(cell) && !/^total$/i.test(cell));
  const isTitle = (cell: string): boolean => /\p{L}\p{L}[:,]? +\S*\p{L}\p{L}/u.test(cell) && /\p{Ll}/u.test(cell);
  const titles = cells.slice(0, MOST_TITLES).findLastIndex(isTitle) + 1;
  if (titles > 0) notes.push(`Skipped the title ${listed(cells.slice(0, titles))}.`);
  const genes = cells.slice(titles).flatMap((cell) => (SYMBOL_WITH_COMMA.test(cell) ? cell : cell.split(/\s*,\s*/)));
  if (genes.length > MAX_LIST_ENTRIES) throw tooMany;
  if (genes.length === 0) throw new FormatError(file, 'The file names no gene. Give one on each line.');
  // pandas writes a column of Entrez numbers that has gaps as 7157.0.
  return { genes: genes.filter(Boolean).map((gene) => gene.replace(/^(\d+)\.0$/, '$1')), notes };
}

/** A table that was cut down to its significant genes is a list. One that was not would select every gene. */
function refuseAllResults(file: InputFile, rows: string[][]): void {
  const width = rows.at(-1)?.length ?? 0;
  const hasUnselected = rows.slice(0, MOST_TITLES).some((header, index) =>
    header.some((heading, position) => {
      if (![SCORE_HEADINGS.p, SCORE_HEADINGS.adjusted].some((pattern) => pattern.test(simplify(heading)))) return false;
      const column = position + Number(header.length === width - 1);
      return rows.slice(index + 1).some((cells) => Number(cells[column]?.replace(',', '.')) > LOOSEST_THRESHOLD);
    }),
  );
  const isRanking = rows.length > MOST_SELECTED && rows[0].some((_, column) => isMeasured(rows.slice(-100), column));
  if (!hasUnselected && !isRanking) return;
  throw new FormatError(
    file,
    'The file is a table of results that has genes which are not significant, and as a list it would select them all. ' +
      'Give it with --scores, or keep only the rows of the genes that you have selected.',
  );
}

/** The column of genes if the rows are a table, else every cell. */
function chooseCells(file: InputFile, rows: string[][], notes: string[]): string[] {
  const width = mostFrequent(rows.slice(Math.floor(rows.length / 2)).map(({ length }) => length));
  const isHeader = (cells: string[], index: number): boolean => {
    const overNumbers = cells.some(
      (cell, column) =>
        /\p{L}/u.test(cell) && isMeasured(rows.slice(index + 1), column + Math.max(0, width - cells.length)),
    );
    const isNamed = cells.some(isGeneHeading) || (cells.length <= 2 && cells.every(isHeading));
    return (
      Math.abs(cells.length - width) <= 1 && !cells.some((cell) => /^\d*[.,]\d/.test(cell)) && (isNamed || overNumbers)
    );
  };
  const headerIndex = rows.slice(0, Math.min(MOST_TITLES, rows.length - 1)).findLastIndex(isHeader);
  const body = rows.slice(headerIndex + 1);
  const columnOf = (column: number): string[] => body.map((cells) => cells[column] ?? '');
  const filled = Math.max(...body.slice(0, 1000).map(filledWidth));
  const first = filled > 1 && body.length > 1 && areRowNumbers(columnOf(0)) ? 1 : 0;
  if (headerIndex >= 0) {
    const given = rows[headerIndex];
    const header = given.length === width - 1 ? ['', ...given] : given;
    const named = header.findIndex((heading, column) => column >= first && isGeneHeading(heading));
    const column = named >= 0 ? named : first;
    if (filled > first + 1) {
      notes.push(
        `Took all ${counted(body.length, 'row')} of the column ${header[column] ? quote(header[column]) : column + 1}.`,
      );
    }
    return columnOf(column);
  }
  if (
    first > 0 ||
    body.at(-1)?.some((_, column) =>
      isMeasured(
        body.slice(-100).filter(({ length }) => length === width),
        column,
      ),
    )
  ) {
    return columnOf(first);
  }
  if (filled > 1 && body.length > filled && body.every((cells) => cells.length === width && cells.every(isNumber))) {
    throw new FormatError(file, 'Several columns could hold gene numbers. Head the right one "gene".');
  }
  return body.flat();
}

/** Whether a later column holds measurements, such as fold changes, and not more genes. */
function isMeasured(rows: string[][], column: number): boolean {
  const some = rows.slice(0, 100);
  const cells = some.map((row) => row[column] ?? '').filter((cell) => !isMissingValue(cell));
  if (column === 0 || cells.length === 0 || !cells.every(isNumber)) return false;
  return cells.some((cell) => !/^\d+$/.test(cell)) || (some.length > 1 && !some.some(([name]) => isNumber(name)));
}

import { FormatError } from '../FormatError.js';
import { areRowNumbers, isAnonymous, isGeneHeading, isLabelHeading, shapeOf } from '../table/headings.js';
import { isNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { type Column, describeUses, isText } from './Column.js';
import { isKnownAnnotation } from './columnTitles.js';

const areWhole = ({ cells }: Column): boolean => cells.every((cell) => /^\d+$/.test(cell));

/** The column that names the rows, if the first only numbers them, as R, pandas and GTEx do. */
export function findLabelsAfterNumbers([first, ...rest]: Column[]): Column | undefined {
  const { heading, cells } = first;
  if (heading === null || rest.length === 0 || !areWhole(first)) return undefined;
  const [second] = rest;
  if (isAnonymous(heading) && isGeneHeading(second.heading!)) return second;
  if (!areRowNumbers(cells) || /entrez/i.test(heading)) return undefined;
  const namesRows = (column: Column): boolean => isLabelHeading(column.heading!) && !areRowNumbers(column.cells);
  if (isAnonymous(heading)) return isText(second) || namesRows(second) ? second : rest.find(namesRows);
  return isLabelHeading(heading) ? rest.find(namesRows) : undefined;
}

/** The column of row labels; none if the table is all values. */
export function findLabels(table: Table, columns: Column[]): Column | undefined {
  const [first, ...rest] = columns;
  const { heading, cells } = first;
  const afterNumbers = findLabelsAfterNumbers(columns);
  if (afterNumbers) return afterNumbers;
  if (heading !== null && (heading === '' || isLabelHeading(heading) || (isAnonymous(heading) && areWhole(first)))) {
    return first;
  }
  const named = rest.find((column) => isGeneHeading(column.heading ?? ''));
  if (named && isKnownAnnotation(first)) return named;
  if (cells.filter(isNumber).length * 2 <= cells.length) return first;

  // The first column is numbers under no telling name: identifiers such as Entrez's, or a sample.
  const mayBeIdentifiers = areWhole(first) && !cells.includes('0') && new Set(cells).size * 4 >= cells.length * 3;
  const text = rest.find(isText);
  if (!mayBeIdentifiers) return named ?? text;
  const areSorted =
    cells.length >= 10 && cells.every((cell, row) => row === 0 || Number(cell) > Number(cells[row - 1]));
  if (areSorted && !areRowNumbers(cells)) return first;
  if (named) return named;
  const standsApart =
    rest.some((column) => column.cells.some((cell) => isNumber(cell) && /\d[.,]\d/.test(cell))) ||
    areSorted ||
    (heading !== null && rest.every((column) => shapeOf(column.heading!) !== shapeOf(heading)));
  // Words that differ from row to row, and are no description, would label the rows just as well.
  const hasRival = rest.some(
    (column) =>
      isText(column) &&
      !isKnownAnnotation(column) &&
      new Set(column.cells).size * 4 >= cells.length * 3 &&
      !column.cells.some((cell) => /\s/.test(cell)),
  );
  if (standsApart && !hasRival) return first;
  throw new FormatError(
    table.file,
    'The first column could be gene identifiers or the values of a sample. ' +
      'Head the column of row labels "gene", or name it with --label-column.',
    {
      line: table.header.line,
      column: 1,
      columns: describeUses(columns, { values: rest.filter((column) => !isText(column)), doubtful: [first] }),
    },
  );
}

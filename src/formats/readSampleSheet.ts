import { groupBy, indexes, pick } from '../base/collections.js';
import { counted, joined, listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import type { StudyTitle } from './matrix/Matrix.js';
import { NoMatchingSamplesError } from './NoMatchingSamplesError.js';
import { findBestNames, findNames, type FoundNames } from './samples/findNames.js';
import { matchNames } from './samples/matchNames.js';
import { isMageTab, nameAttributes } from './samples/nameAttributes.js';
import { attributeOf, type SampleAttribute } from './samples/SampleAttribute.js';
import { columnsOf, nameOf, readRows, type SheetColumn, turnedColumns } from './samples/SheetColumn.js';
import type { Row } from './table/findHeader.js';
import { areRowNumbers, isAnonymous, isLabelHeading } from './table/headings.js';
import { Table } from './table/Table.js';

export interface SampleSheet {
  attributes: SampleAttribute[];
  /** Samples of the matrix that the sheet lacks. */
  unmatchedSamples: string[];
  /** Names in the sheet that the matrix lacks. */
  unusedEntries: string[];
  notes: string[];
  study?: StudyTitle;
}

/** What else a sheet may know the samples by. Each list follows the order of the samples. */
export interface OtherNames {
  aliases?: readonly string[][];
  /** Their patients or donors, as another sheet gives them; empty where it does not. */
  subjects?: readonly string[][];
}

/** Reads a table of samples, or of their patients, and matches its entries to the matrix's samples by name. */
export async function readSampleSheet(
  file: InputFile,
  sampleNames: readonly string[],
  { aliases = [], subjects = [] }: OtherNames = {},
): Promise<SampleSheet> {
  const table = await Table.open(file);
  const { notes } = table;
  const rows = await readRows(table);
  const nameLists = [sampleNames, ...aliases];
  const upright = columnsOf(table, rows);
  // Row numbers would match samples named 1, 2, 3 by position, so they serve only if nothing else does.
  const hasRowNumbers = upright.length > 1 && isAnonymous(upright[0].heading) && areRowNumbers(upright[0].cells);
  let columns = hasRowNumbers ? upright.slice(1) : upright;
  let found = findBestNames(table, columns, { nameLists, subjects }) ?? findNames(table, [upright[0]], sampleNames);
  const turned = turnedColumns(table, rows, nameLists);
  const isTurned = turned && (found?.matches.filter((entry) => entry >= 0).length ?? 0) * 2 < turned[0].cells.length;
  if (isTurned) {
    columns = turned;
    found = findBestNames(table, [turned[0]], { nameLists, subjects: [] });
    notes.push('The sheet has a column for each sample, so its rows were read as attributes.');
  }
  if (!found) {
    const { cells } = columns.find(({ heading }) => heading === '' || isLabelHeading(heading)) ?? columns[0];
    throw new NoMatchingSamplesError(file, cells.filter(Boolean), sampleNames);
  }
  const { column: names, matches } = found;
  refuseMissingHeader(table, found);
  notes.push(...describeMatches(found, sampleNames), ...(isTurned ? [] : describeRows(table, rows, names)));

  // A column that joins samples to their patients stays, unless another sheet has given it already.
  const keepsNames = found.isShared && !subjects.some((list) => list === found.known);
  const described = columns.filter((column) =>
    column === names ? keepsNames : column.heading || column.cells.some(Boolean),
  );
  const attributeColumns = nameAttributes(described);
  refuseDuplicateHeadings(table, attributeColumns);
  const sourceColumns = attributeColumns.filter(
    ({ index, heading }) => index === names.index || (heading === 'Source Name' && isMageTab(columns)),
  );
  const attributes = gatherAttributes(attributeColumns, found, { doubtPoints: table.separator === ';', notes });
  for (const attribute of attributes) {
    if (sourceColumns.some(({ heading }) => heading === attribute.name)) attribute.namesSource = true;
  }
  const used = new Set(matches.map((entry) => names.cells[entry]));
  return {
    attributes,
    unmatchedSamples: sampleNames.filter((_, sample) => matches[sample] < 0),
    unusedEntries: [...new Set(names.cells)].filter((name) => name !== '' && !used.has(name)),
    notes,
  };
}

/** A sample may have several entries, one for each lane, run or file. Only what they agree on describes the sample. */
function gatherAttributes(
  columns: readonly SheetColumn[],
  { column: { cells: names }, matches }: FoundNames,
  options: { doubtPoints: boolean; notes: string[] },
): SampleAttribute[] {
  const used = new Set(matches.map((entry) => names[entry]));
  const entries = indexes(names.length).filter((entry) => used.has(names[entry]));
  const positionsOf = groupBy(indexes(entries.length), (position) => names[entries[position]]);
  const disagreeing: string[] = [];
  const attributes = columns.flatMap(({ heading, cells }) => {
    const notes: string[] = [];
    const { values } = attributeOf(heading, pick(cells, entries), { ...options, notes });
    const ofSamples = matches.map((entry) => [
      ...new Set(pick(values, positionsOf.get(names[entry]) ?? []).filter((value) => value !== null)),
    ]);
    if (ofSamples.some(({ length }) => length > 1)) {
      disagreeing.push(heading);
      return [];
    }
    options.notes.push(...notes);
    return { name: heading, values: ofSamples.map(([value = null]) => value) };
  });
  const repeated = [...positionsOf].filter(([, { length }]) => length > 1).map(([name]) => name);
  if (repeated.length > 0) options.notes.push(`Several lines were read as one for each of ${listed(repeated, 3)}.`);
  if (disagreeing.length > 0) {
    options.notes.push(`Set aside, since the lines of one sample disagree on them: ${listed(disagreeing, 30)}.`);
  }
  return attributes;
}

function describeMatches({ column, matches, known, isShared }: FoundNames, sampleNames: readonly string[]): string[] {
  const notes: string[] = [];
  const heading = quote(nameOf(column));
  if (isShared) notes.push(`Each sample was given the line of its patient or specimen in column ${heading}.`);
  else if (column.index > 0) notes.push(`The sample names were taken from column ${heading}.`);
  const loose = matches.flatMap((entry, sample) =>
    entry < 0 || column.cells[entry] === known[sample]
      ? []
      : `${quote(column.cells[entry])} to ${quote(sampleNames[sample])}`,
  );
  if (loose.length > 0) notes.push(`Matched ${counted(loose.length, 'name')} spelt differently: ${joined(loose, 3)}.`);
  return notes;
}

function describeRows({ header }: Table, rows: readonly Row[], names: SheetColumn): string[] {
  const describe = (what: string, which: Row[]): string[] =>
    which.length > 0 ? [`${what}: ${counted(which.length, 'row')}, from line ${which[0].line}.`] : [];
  const unnamed = rows.filter((_, row) => names.cells[row] === '');
  const short = rows.filter(({ cells }) => cells.length < header.cells.length);
  return [
    ...describe('Skipped for lack of a sample name', unnamed),
    ...describe('Shorter than the header, so the last attributes are missing', short),
  ];
}

function refuseMissingHeader({ file, header }: Table, { column, known }: FoundNames): void {
  const entries = [...column.cells, column.heading];
  if (!matchNames([...new Set(known)], entries.toReversed()).includes(0)) return;
  throw new FormatError(
    file,
    `The sheet starts with the sample ${quote(column.heading)}, not with a header. Add a first line that names the columns.`,
    { line: header.line, column: column.index + 1 },
  );
}

function refuseDuplicateHeadings({ file, header }: Table, columns: readonly SheetColumn[]): void {
  const [, repeat] = [...groupBy(columns, nameOf).values()].find(({ length }) => length > 1) ?? [];
  if (!repeat) return;
  throw new FormatError(file, `Two columns are named ${quote(nameOf(repeat))}. Rename or remove one.`, {
    line: header.line,
    column: repeat.index + 1,
  });
}

import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { MAX_SHEET_CELLS } from './limits.js';
import type { StudyTitle } from './matrix/Matrix.js';
import { NoMatchingSamplesError } from './NoMatchingSamplesError.js';
import { matchCount, matchNames } from './samples/matchNames.js';
import { attributeOf, type SampleAttribute } from './samples/SampleAttribute.js';
import type { Row } from './table/findHeader.js';
import { areRowNumbers, isAnonymous, isLabelHeading } from './table/headings.js';
import { Table } from './table/Table.js';
import { counted, joined, quote } from '../wording.js';

export interface SampleSheet {
  attributes: SampleAttribute[];
  /** Samples of the matrix that the sheet lacks. */
  unmatchedSamples: string[];
  /** Names in the sheet that the matrix lacks. */
  unusedEntries: string[];
  notes: string[];
  study?: StudyTitle;
}

interface Column {
  index: number;
  heading: string;
  cells: string[];
}

interface FoundNames {
  column: Column;
  /** The samples' names as the sheet knows them, and the row of each. */
  known: readonly string[];
  matches: number[];
}

/** Reads a table with a row per sample, and matches its rows to the matrix's samples by name or by an alias. */
export async function readSampleSheet(
  file: InputFile,
  sampleNames: readonly string[],
  aliases: readonly string[][] = [],
): Promise<SampleSheet> {
  const table = await Table.open(file);
  const { header, notes } = table;
  const rows = await readRows(table);
  const all = header.cells.map((heading, index) => ({
    index,
    heading,
    cells: rows.map(({ cells }) => cells[index] ?? ''),
  }));
  // Row numbers would match samples named 1, 2, 3 by position, so they serve only if nothing else does.
  const hasRowNumbers = all.length > 1 && isAnonymous(all[0].heading) && areRowNumbers(all[0].cells);
  const columns = hasRowNumbers ? all.slice(1) : all;
  const found =
    findBestNames(table, columns, [sampleNames, ...aliases]) ?? findNames(table, all.slice(0, 1), sampleNames);
  refuseSamplesInHeader(table, found?.known ?? sampleNames, found?.column);
  if (!found) {
    const { cells } = columns.find(({ heading }) => heading === '' || isLabelHeading(heading)) ?? columns[0];
    throw new NoMatchingSamplesError(file, cells.filter(Boolean), sampleNames);
  }
  const { column: names, matches, known } = found;
  refuseDuplicateEntries(file, names, rows);

  if (names.index > 0) notes.push(`The sample names were taken from column ${quote(names.heading)}.`);
  const loose = matches.flatMap((row, sample) =>
    row < 0 || names.cells[row] === known[sample] ? [] : `${quote(names.cells[row])} to ${quote(sampleNames[sample])}`,
  );
  if (loose.length > 0) notes.push(`Matched ${counted(loose.length, 'name')} spelt differently: ${joined(loose, 3)}.`);
  const noteRows = (which: Row[], what: string): void => {
    if (which.length > 0) notes.push(`${what}: ${counted(which.length, 'row')}, from line ${which[0].line}.`);
  };
  noteRows(
    rows.filter((_, row) => names.cells[row] === ''),
    'Skipped for lack of a sample name',
  );
  noteRows(
    rows.filter(({ cells }) => cells.length < all.length),
    'Shorter than the header, so the last attributes are missing',
  );

  const attributeColumns = columns.filter(
    (column) => column !== names && (column.heading || column.cells.some(Boolean)),
  );
  refuseDuplicateHeadings(table, attributeColumns);
  const used = new Set(matches);
  return {
    attributes: attributeColumns.map((column) => {
      const { name, values } = attributeOf(nameOf(column), column.cells, {
        doubtPoints: table.separator === ';',
        notes,
      });
      return { name, values: matches.map((row) => values[row] ?? null) };
    }),
    unmatchedSamples: sampleNames.filter((_, sample) => matches[sample] < 0),
    unusedEntries: names.cells.filter((name, row) => name !== '' && !used.has(row)),
    notes,
  };
}

async function readRows(table: Table): Promise<Row[]> {
  const { file, header } = table;
  const rows: Row[] = [];
  for await (const row of table.rows(header.line + 1)) {
    if (rows.push(row) * header.cells.length > MAX_SHEET_CELLS) {
      throw new FormatError(
        file,
        `The sheet has more than the limit of ${counted(MAX_SHEET_CELLS, 'cell')}. Check that it is not the matrix.`,
        { line: row.line, code: 'TOO_LARGE' },
      );
    }
  }
  if (rows.length === 0) {
    throw new FormatError(file, 'The sheet has no rows below its header. Give a header and a row for each sample.');
  }
  return rows;
}

function nameOf({ heading, index }: Column): string {
  return heading || `column${index + 1}`;
}

/** The names are tried in turn, until one list matches every sample. */
function findBestNames(table: Table, columns: Column[], lists: (readonly string[])[]): FoundNames | undefined {
  let best: FoundNames | undefined;
  for (const names of lists) {
    const found = findNames(table, columns, names);
    if (found && matchCount(found.matches) > matchCount(best?.matches ?? [])) best = found;
    if (best && !best.matches.includes(-1)) break;
  }
  return best;
}

/** The column that matches the most samples. */
function findNames({ file, header }: Table, columns: Column[], sampleNames: readonly string[]): FoundNames | undefined {
  const [best, ...others] = columns
    .map((column) => {
      const matches = matchNames(sampleNames, column.cells);
      return {
        column,
        matches,
        known: sampleNames,
        score: matchCount(matches),
        isNamed: isLabelHeading(column.heading),
      };
    })
    .sort((a, b) => b.score - a.score || Number(b.isNamed) - Number(a.isNamed));
  if (best.score === 0) return undefined;
  const rival = others.find(
    ({ score, isNamed, matches }) =>
      score === best.score && isNamed === best.isNamed && matches.some((row, sample) => row !== best.matches[sample]),
  );
  if (rival) {
    throw new FormatError(
      file,
      `Both ${quote(nameOf(best.column))} and ${quote(nameOf(rival.column))} hold the samples' names, in different rows. ` +
        'Name the right column "sample", and rename or remove the other.',
      { line: header.line, column: rival.column.index + 1 },
    );
  }
  return best;
}

function refuseSamplesInHeader(
  { file, header }: Table,
  sampleNames: readonly string[],
  names: Column | undefined,
): void {
  if (names) {
    const entries = [...names.cells, names.heading];
    if (!matchNames(sampleNames, entries).includes(entries.length - 1)) return;
    throw new FormatError(
      file,
      `The sheet starts with the sample ${quote(names.heading)}, not with a header. Add a first line that names the columns.`,
      { line: header.line, column: names.index + 1 },
    );
  }
  if (matchCount(matchNames(sampleNames, header.cells)) > 1) {
    throw new FormatError(
      file,
      'The sheet has a column for each sample. Transpose it, so that each sample has a row.',
      {
        line: header.line,
      },
    );
  }
}

function refuseDuplicateEntries(file: InputFile, { cells, index }: Column, rows: Row[]): void {
  const lines = new Map<string, number>();
  for (const [row, name] of cells.entries()) {
    if (name !== '' && lines.has(name)) {
      throw new FormatError(
        file,
        `The sample ${quote(name)} is also in line ${lines.get(name)}. Keep one row for each sample.`,
        {
          line: rows[row].line,
          column: index + 1,
        },
      );
    }
    lines.set(name, rows[row].line);
  }
}

function refuseDuplicateHeadings({ file, header }: Table, columns: Column[]): void {
  const seen = new Set<string>();
  for (const column of columns) {
    if (seen.has(nameOf(column))) {
      throw new FormatError(file, `Two columns are named ${quote(nameOf(column))}. Rename or remove one.`, {
        line: header.line,
        column: column.index + 1,
      });
    }
    seen.add(nameOf(column));
  }
}

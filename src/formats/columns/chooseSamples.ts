import { groupBy } from '../../base/collections.js';
import { joined, listed, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { MatrixOptions } from '../matrix/Matrix.js';
import type { Row } from '../table/findHeader.js';
import { inferNumberStyle, toPlainNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { type Column, quotedName } from './Column.js';
import { isKnownAnnotation, isLocation, isStatistic } from './columnTitles.js';
import type { ColumnUse } from './ColumnUse.js';
import { ColumnValues } from './ColumnValues.js';
import { findMeasures, isNamed, type Measure } from './findMeasures.js';
import { judgeColumns } from './judgeColumns.js';

export interface ChosenSamples {
  values: Column[];
  notes: string[];
  /** If the table measures its samples in several ways: the names of those, and the one that was read. */
  measures?: { names: string[]; chosen: Measure };
}

interface Context extends MatrixOptions {
  rows: readonly Row[];
  columns: readonly Column[];
  describe: (values: readonly Column[], doubtful?: readonly Column[]) => ColumnUse[];
}

function readValues(columns: readonly Column[], { rows, missing }: Context): ColumnValues[] {
  const found = inferNumberStyle(
    columns.slice(0, 100).flatMap(({ cells }) => cells.slice(0, 100)),
    { doubtPoints: false, mayBeCounts: true },
  );
  const style = 'ambiguous' in found ? ({ decimalMark: '.', grouped: true } as const) : found;
  const numberOf = (cell = ''): number => (cell === missing ? NaN : Number(toPlainNumber(cell, style) ?? NaN));
  return columns.map(
    (column) =>
      new ColumnValues(
        column,
        Float64Array.from(rows, ({ cells }) => numberOf(cells[column.index])).map((value) =>
          Number.isFinite(value) ? value : NaN,
        ),
      ),
  );
}

/** The measure that was asked for, else the only one whose columns the sheet names. */
function chooseMeasure(table: Table, measures: Measure[], inSheet: ReadonlySet<Column>, context: Context): Measure {
  const { table: wanted } = context;
  const fitting = measures.filter((measure) =>
    wanted === undefined ? measure.columns.some((column) => inSheet.has(column)) : isNamed(measure, wanted),
  );
  if (fitting.length === 1) return fitting[0];
  const tables = measures.map(({ name }) => name);
  const examples = measures.map(({ columns }) => columns[0].heading!);
  const problem =
    wanted === undefined
      ? `The table measures each sample in several ways, as in ${listed(examples)}.`
      : `There is no measure ${quote(wanted)}.`;
  throw new FormatError(table.file, `${problem} Choose one of ${listed(tables)} with --table.`, {
    line: table.header.line,
    tables,
  });
}

/** Tells the samples among the columns of numbers. Refuses a table in which that stays in doubt. */
export async function chooseSamples(table: Table, numeric: Column[], context: Context): Promise<ChosenSamples> {
  const hasLocations = context.columns.some(isLocation);
  const hasStatistics = context.columns.some(isStatistic);
  const notes: string[] = [];
  let candidates = numeric.filter((column) => !isKnownAnnotation(column, hasLocations));

  async function askSheets(
    columns: Column[],
    names = columns.map(({ heading }) => heading ?? ''),
  ): Promise<Set<Column>> {
    const known = await context.namedInSheets?.([...new Set(names)]);
    // A name that heads two columns, such as the sample "B" and limma's statistic, vouches for neither.
    const uses = groupBy(names, (name) => name);
    return new Set(columns.filter((_, at) => known?.has(names[at]) && uses.get(names[at])!.length === 1));
  }
  const measures = findMeasures(candidates);
  const chosen = measures.length > 1 && chooseMeasure(table, measures, await askSheets(candidates), context);
  if (chosen) {
    candidates = chosen.columns;
    const others = measures.filter((measure) => measure !== chosen).map(({ name }) => name);
    notes.push(`Read the measure ${quote(chosen.name)}, not ${listed(others)}; --table chooses.`);
  }

  const inSheet = await (chosen ? askSheets(candidates, chosen.sampleNames) : askSheets(numeric));
  // Where the sheet names every column, as is usual, no value needs to be looked at.
  const isSettled = candidates.every((column) => inSheet.has(column)) || (candidates.length === 1 && !hasStatistics);
  const objections = isSettled ? [] : judgeColumns(readValues(candidates, context), { inSheet, hasStatistics });
  const accepted = new Set([...candidates, ...inSheet]);
  for (const { column } of objections) accepted.delete(column);
  const samples = numeric.filter((column) => accepted.has(column));
  const findings = (which: typeof objections): string =>
    joined(which.map(({ column, finding }) => `${quotedName(column)} ${finding}`));

  const doubts = objections.filter(({ isDoubtful }) => isDoubtful);
  if (doubts.length > 0) {
    const doubtful = doubts.map(({ column }) => column);
    throw new FormatError(
      table.file,
      `Not every column of numbers looks like a sample. Unlike the others, ${findings(doubts)}. ` +
        'Name what is no sample with --set-aside, or give a sample sheet. ' +
        "If all are samples, add --sample-columns '*'.",
      { line: table.header.line, column: doubtful[0].index + 1, columns: context.describe(samples, doubtful) },
    );
  }
  if (objections.length > 0)
    notes.push(`Not taken for samples: ${findings(objections)}. --sample-columns overrules this.`);
  return { values: samples, notes, measures: chosen ? { names: measures.map(({ name }) => name), chosen } : undefined };
}

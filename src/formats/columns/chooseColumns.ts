import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { MatrixOptions } from '../matrix/Matrix.js';
import type { Row } from '../table/findHeader.js';
import { isAnonymous, isGeneHeading, isLabelHeading, isSampleHeading } from '../table/headings.js';
import { isNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { chooseSamples, type ChosenSamples } from './chooseSamples.js';
import { type Column, describeUses, isText, quotedName, readColumns } from './Column.js';
import { isKnownAnnotation, isStatistic } from './columnTitles.js';
import type { ColumnUse } from './ColumnUse.js';
import { findLabels, findLabelsAfterNumbers } from './findLabels.js';
import { findMeasures, isNamed } from './findMeasures.js';
import { selectColumns } from './selectColumns.js';

export interface Columns extends Pick<ChosenSamples, 'notes' | 'measures'> {
  /** Null if the rows have no labels. */
  labelColumn: number | null;
  valueColumns: number[];
  uses: ColumnUse[];
}

/** Where a format has its labels and its values. */
export interface FixedColumns {
  labelColumn?: number;
  valueColumns: number[];
}

interface Options extends MatrixOptions {
  headed: boolean;
  rows: readonly Row[];
  fixed?: FixedColumns;
}

/** Tells the labels and the values from the columns that are set aside: as the user says, else the format, else the table. */
export async function chooseColumns(table: Table, options: Options): Promise<Columns> {
  const { fixed, labelColumn, sampleColumns, samplesInRows, setAside = [] } = options;
  const columns = readColumns(table, options);
  const select = (names: readonly string[], matchable = columns): Column[] =>
    selectColumns(table, columns, { names, matchable });
  const unwanted = new Set(select(setAside));
  const label = labelColumn === undefined ? usualLabels(table, columns, fixed) : select([labelColumn])[0];
  const describe = (values: readonly Column[], doubtful?: readonly Column[]): ColumnUse[] =>
    describeUses(columns, { label, values, doubtful });

  const numbersRows = isAnonymous(columns[0].heading ?? '') || findLabelsAfterNumbers(columns) !== undefined;
  const holdsValues = (column: Column): boolean =>
    !isText(column) &&
    (column.heading !== '' || column.cells.length > 0) &&
    !(column.index === 0 && label && numbersRows);
  const isWanted = (column: Column): boolean => column !== label && !unwanted.has(column);
  const numeric = (fixed?.valueColumns.map((index) => columns[index]) ?? columns.filter(holdsValues)).filter(isWanted);

  let samples: ChosenSamples = { values: numeric, notes: [] };
  if (sampleColumns) {
    const matchable = numeric.filter((column) => fixed || !isKnownAnnotation(column));
    const measures = fixed ? [] : findMeasures(matchable);
    const chosen = measures.find((measure) => isNamed(measure, options.table ?? ''));
    samples.values = select(sampleColumns, chosen?.columns ?? matchable).filter(isWanted);
    samples.measures = chosen && { names: measures.map(({ name }) => name), chosen };
  } else if (!fixed && !samplesInRows) {
    // With samples in rows the columns are genes, which differ as they like and have names such as "TOTAL" too.
    refuseShiftedHeader(table, columns, label);
    refuseLongTable(table, columns, label, numeric);
    samples = await chooseSamples(table, numeric, { ...options, columns, describe });
  }
  const { values, measures } = samples;
  if (values.length === 0) {
    const problem = columns.some(isStatistic)
      ? 'The table holds the results of a test, and no samples. To test its genes for GO terms, give it to `run enrichment --scores`.'
      : 'No column holds numbers. Give a matrix of expression values, with genes in rows.';
    throw new FormatError(table.file, problem, { columns: describe([]) });
  }

  const notes: string[] = [];
  if (label && label.index > (fixed?.labelColumn ?? 0))
    notes.push(`The row labels were taken from column ${quotedName(label)}.`);
  if (!fixed && label?.cells.every(isNumber) && !isLabelHeading(label.heading ?? '')) {
    notes.push(`The numbers in column ${quotedName(label)} were taken as row labels.`);
  }
  return {
    labelColumn: label?.index ?? null,
    valueColumns: values.map(({ index }) => index),
    uses: describe(values),
    notes: [...notes, ...samples.notes],
    measures,
  };
}

function usualLabels(table: Table, columns: Column[], fixed: FixedColumns | undefined): Column | undefined {
  if (!fixed) return findLabels(table, columns);
  const annotations = columns.slice(fixed.labelColumn ?? 0, fixed.valueColumns[0]);
  return (annotations.length > 1 && findLabelsAfterNumbers(annotations)) || columns[fixed.labelColumn ?? 0];
}

/** With a name missing from the header, "gene" would stand over the first sample and every name would shift. */
function refuseShiftedHeader({ file, header, hasShortHeader }: Table, columns: Column[], label?: Column): void {
  if (!hasShortHeader || label !== columns[0]) return;
  const { cells } = columns[1];
  const heading = header.cells[1];
  if (/^(gene|probe|id|symbol)/i.test(heading) && isGeneHeading(heading) && cells.length > 0 && cells.every(isNumber)) {
    throw new FormatError(
      file,
      `The header is one cell shorter than the rows, yet starts with ${quote(heading)}. Give every column a name.`,
      { line: header.line },
    );
  }
}

/** A table with a line for each gene and sample would pass for one sample in which every gene repeats. */
function refuseLongTable(
  { file, header }: Table,
  columns: Column[],
  label: Column | undefined,
  numeric: Column[],
): void {
  const names = columns.find(({ heading }) => isSampleHeading(heading ?? ''));
  const hasGenes = columns.some((column) => column !== names && isGeneHeading(column.heading ?? ''));
  if (!names || !hasGenes || !label || numeric.includes(names)) return;
  if (new Set(names.cells).size * 2 > names.cells.length) return;
  throw new FormatError(
    file,
    `The column ${quotedName(names)} names a sample in each line. Give each sample a column of its own, ` +
      "for example with tidyr's pivot_wider().",
    { line: header.line, column: names.index + 1 },
  );
}

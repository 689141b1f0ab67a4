import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { refuseLargeMatrix } from '../refuseExcess.js';
import { isTotal } from '../table/headings.js';
import type { Table } from '../table/Table.js';
import type { MatrixLayout } from './findLayout.js';
import type { Matrix, MatrixOptions, MatrixRow } from './Matrix.js';
import { refuseDuplicateSamples } from './refuseDuplicateSamples.js';
import { RowParser } from './RowParser.js';
import { Transposer } from './Transposer.js';

/** The tallies of reads without a gene that HTSeq (before 0.5.4, without underscores) and STAR list among the genes. */
const SUMMARY_ROW =
  /^((__|X__)?(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)|N_(unmapped|multimapping|noFeature|ambiguous))$/i;

interface RowOptions {
  /** The number of rows that the file says it has. */
  rowCount?: number;
  /** Gives a row another label, from its own and the text of its line; null skips the row. */
  relabel?: (label: string, text: string) => string | null;
}

/** The matrix in a table whose layout is known. */
export async function tableMatrix(
  table: Table,
  layout: MatrixLayout,
  { samplesInRows = false, missing, rowCount, relabel }: MatrixOptions & RowOptions,
): Promise<Matrix> {
  const { file } = table;
  const { headings, valueColumns, notes } = layout;
  const [rowNoun, columnNoun] = samplesInRows ? ['sample', 'row'] : ['row', 'sample'];
  const columnNames = valueColumns.map((column, index) => headings?.[column] ?? `${columnNoun}${index + 1}`);
  const matrix: Matrix = {
    file,
    format: headings ? 'delimited table' : 'table without a header',
    sampleNames: columnNames,
    hasUnnamedSamples: samplesInRows ? layout.labelColumn === null : !headings,
    rows: [],
    notes,
    columns: layout.uses,
  };
  if (!headings && valueColumns.length > 1) {
    notes.push(`The table has no header, so its columns were named ${columnNoun}1, ${columnNoun}2 and so on.`);
  }
  let rows: Matrix['rows'] = parseRows(table, layout, { missing, rowNoun, rowCount, relabel });
  if (samplesInRows) {
    ({ rows } = Object.assign(matrix, await transpose(table, rows, columnNames)));
  } else {
    refuseDuplicateSamples(file, columnNames, (index) => ({
      line: table.header.line,
      column: valueColumns[index] + (table.hasShortHeader ? 0 : 1),
    }));
  }
  matrix.rows = withoutSummaries(matrix, rows);
  return matrix;
}

async function* parseRows(
  table: Table,
  layout: MatrixLayout,
  { missing, rowNoun, rowCount: declaredCount, relabel }: RowOptions & { missing?: string; rowNoun: string },
): AsyncGenerator<MatrixRow> {
  const parser = new RowParser(table, layout, missing);
  let rowCount = 0;
  let unlabelledCount = 0;
  for await (const line of table.lines(layout.firstDataLine)) {
    const { label: written, values } = parser.parse(line);
    const label = relabel ? relabel(written, line.text) : written;
    if (label === null) continue;
    if (label === '' && layout.labelColumn !== null && values.every(Number.isNaN)) continue;
    refuseLargeMatrix(table.file, ++rowCount, values.length, line.number);
    if (label === '') unlabelledCount++;
    if (!line.ended) layout.notes.push(`Line ${line.number} has no line end. Check that the file was not cut short.`);
    yield { label: label || `${rowNoun}${rowCount}`, values, line: line.number };
  }
  if (declaredCount !== undefined && rowCount !== declaredCount) {
    const cause = rowCount < declaredCount ? 'Check that it was not cut short, or correct' : 'Correct';
    throw new FormatError(
      table.file,
      `The file declares ${counted(declaredCount, 'row')} and has ${rowCount.toLocaleString('en-US')}. ${cause} the number above its header.`,
    );
  }
  if (unlabelledCount > 0) {
    layout.notes.push(
      `Named ${counted(unlabelledCount, 'row')} without a label by position: ${rowNoun}1 for the first row, and so on.`,
    );
  }
}

async function* withoutSummaries(matrix: Matrix, rows: Matrix['rows']): AsyncGenerator<MatrixRow> {
  const skipped = new Set<string>();
  let hasGenes = false;
  for await (const row of rows) {
    if (SUMMARY_ROW.test(row.label) || isTotal(row.label)) {
      skipped.add(row.label);
    } else {
      hasGenes = true;
      yield row;
    }
  }
  if (!hasGenes) {
    throw new FormatError(matrix.file, 'The table has only summary or empty rows. Check that it was not cut short.');
  }
  if ([...skipped].some((label) => SUMMARY_ROW.test(label))) matrix.countsIfWhole = true;
  if (skipped.size > 0) matrix.notes.push(`Skipped summary rows, which are not genes: ${listed([...skipped])}.`);
}

async function transpose(
  { file }: Table,
  samples: Matrix['rows'],
  labels: string[],
): Promise<Pick<Matrix, 'sampleNames' | 'rows' | 'rowCount' | 'close'>> {
  const sampleNames: string[] = [];
  const lines: (number | undefined)[] = [];
  const transposer = await Transposer.filledBy(labels, async (target) => {
    for await (const { label, values, line } of samples) {
      for (let row = 0; row < values.length; row++) target.add(row, sampleNames.length, values[row]);
      refuseLargeMatrix(file, labels.length, sampleNames.push(label), line);
      lines.push(line);
    }
    if (lines.length === 0) throw new FormatError(file, 'The table has only empty rows. Give a row for each sample.');
    refuseDuplicateSamples(file, sampleNames, (index) => ({ line: lines[index] }));
  });
  return { sampleNames, ...transposer.contents(sampleNames.length) };
}

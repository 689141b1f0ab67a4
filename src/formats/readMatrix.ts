import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { MAX_TRANSPOSED_VALUES } from './limits.js';
import { findLayout, type MatrixLayout } from './matrix/findLayout.js';
import type { Matrix, MatrixOptions, MatrixRow } from './matrix/Matrix.js';
import { RowParser } from './matrix/RowParser.js';
import { Table } from './table/Table.js';
import { counted, listed, quote } from '../wording.js';

/** The tallies of reads without a gene that HTSeq (before 0.5.4, without underscores) and STAR list among the genes. */
const SUMMARY_ROW =
  /^((__|X__)?(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)|N_(unmapped|multimapping|noFeature|ambiguous))$/i;
const TOTAL_ROW = /^((grand )?totals?|sum):?$/i;

/** Reads a delimited table of expression values, one gene at a time. */
export async function readMatrix(file: InputFile, options: MatrixOptions = {}): Promise<Matrix> {
  const { samplesInRows = false } = options;
  const missing = options.missing?.trim();
  const table = await Table.open(file);
  const layout = findLayout(table, { samplesInRows, missing });
  const { headings, valueColumns, notes } = layout;
  const [rowNoun, columnNoun] = samplesInRows ? ['sample', 'row'] : ['row', 'sample'];
  const columnNames = valueColumns.map((column, index) => headings?.[column] ?? `${columnNoun}${index + 1}`);
  if (!headings)
    notes.push(`The table has no header, so its columns were named ${columnNoun}1, ${columnNoun}2 and so on.`);
  const rows = parseRows(table, layout, { missing, rowNoun });
  if (samplesInRows) return transpose(table, rows, { labels: columnNames, notes });

  refuseDuplicates(file, columnNames, (index) => ({
    line: table.header.line,
    column: valueColumns[index] + (table.hasShortHeader ? 0 : 1),
  }));
  if (columnNames.includes('unstranded') && columnNames.includes('stranded_first')) {
    notes.push('This looks like the STAR output of one sample: its columns are ways of counting, not samples.');
  }
  return {
    file,
    format: 'delimited table',
    sampleNames: columnNames,
    rows: withoutSummaries(file, rows, notes),
    notes,
  };
}

async function* parseRows(
  table: Table,
  layout: MatrixLayout,
  { missing, rowNoun }: { missing: string | undefined; rowNoun: string },
): AsyncGenerator<MatrixRow> {
  const parser = new RowParser(table, layout, missing);
  let rowCount = 0;
  let unlabelledCount = 0;
  for await (const line of table.lines(layout.firstDataLine)) {
    const { label, values } = parser.parse(line);
    if (label === '' && layout.labelColumn !== null && values.every(Number.isNaN)) continue;
    rowCount++;
    if (label === '') unlabelledCount++;
    if (!line.ended) layout.notes.push(`Line ${line.number} has no line end. Check that the file was not cut short.`);
    yield { label: label || `${rowNoun}${rowCount}`, values, line: line.number };
  }
  if (unlabelledCount > 0) {
    layout.notes.push(
      `Named ${counted(unlabelledCount, 'row')} without a label by position: ${rowNoun}1 for the first row, and so on.`,
    );
  }
}

async function* withoutSummaries(
  file: InputFile,
  rows: AsyncIterable<MatrixRow> | Iterable<MatrixRow>,
  notes: string[],
): AsyncGenerator<MatrixRow> {
  const skipped = new Set<string>();
  let hasGenes = false;
  for await (const row of rows) {
    if (SUMMARY_ROW.test(row.label) || TOTAL_ROW.test(row.label)) {
      skipped.add(row.label);
    } else {
      hasGenes = true;
      yield row;
    }
  }
  if (!hasGenes)
    throw new FormatError(file, 'The table has only summary or empty rows. Check that the file was not cut short.');
  if (skipped.size > 0) notes.push(`Skipped summary rows, which are not genes: ${listed([...skipped])}.`);
}

async function transpose(
  { file, header }: Table,
  rows: AsyncIterable<MatrixRow>,
  { labels, notes }: { labels: string[]; notes: string[] },
): Promise<Matrix> {
  const samples: MatrixRow[] = [];
  for await (const sample of rows) {
    if (samples.push(sample) * labels.length > MAX_TRANSPOSED_VALUES) {
      throw new FormatError(
        file,
        `A table with samples in rows may have at most ${counted(MAX_TRANSPOSED_VALUES, 'value')}. Save it with genes in rows.`,
        { line: sample.line, code: 'TOO_LARGE' },
      );
    }
  }
  if (samples.length === 0) throw new FormatError(file, 'The table has only empty rows. Give a row for each sample.');
  const sampleNames = samples.map(({ label }) => label);
  refuseDuplicates(file, sampleNames, (index) => ({ line: samples[index].line }));
  const columns = samples.map(({ values }) => values);
  function* genes(): Generator<MatrixRow> {
    for (const [gene, label] of labels.entries()) {
      const values = new Float64Array(columns.length);
      for (let sample = 0; sample < values.length; sample++) values[sample] = columns[sample][gene];
      yield { label, values, line: header.line };
    }
  }
  return { file, format: 'delimited table', sampleNames, rows: withoutSummaries(file, genes(), notes), notes };
}

function refuseDuplicates(
  file: InputFile,
  sampleNames: readonly string[],
  placeOf: (index: number) => { line?: number; column?: number },
): void {
  const seen = new Map<string, number>();
  for (const [index, name] of sampleNames.entries()) {
    const earlier = seen.get(name);
    if (earlier !== undefined) {
      const { line, column } = placeOf(earlier);
      throw new FormatError(
        file,
        `The sample name ${quote(name)} is also in ${column ? `column ${column}` : `line ${line}`}. Give each sample a name of its own.`,
        placeOf(index),
      );
    }
    seen.set(name, index);
  }
}

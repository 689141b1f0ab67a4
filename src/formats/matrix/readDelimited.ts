import { indexes } from '../../base/collections.js';
import { quote } from '../../base/wording.js';
import { splitHeading } from '../columns/findMeasures.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { areDistinct } from '../samples/matchNames.js';
import { nameAfterFiles } from '../samples/nameAfterFiles.js';
import { filledWidth } from '../table/cells.js';
import { isAnonymous, isLabelHeading, isSampleHeading, shapeOf } from '../table/headings.js';
import { isNumber } from '../table/numbers.js';
import { Table } from '../table/Table.js';
import { findLayout, knownLayout, type MatrixLayout } from './findLayout.js';
import type { Matrix, MatrixOptions } from './Matrix.js';
import { isProteinGroups, readProteinGroups } from './readProteinGroups.js';
import { chooseMeasure, findSampleFileFormat, type SampleFileFormat } from './sampleFileFormats.js';
import { tableMatrix } from './tableMatrix.js';

const FEATURE_COUNTS = /^Geneid\tChr\tStart\tEnd\tStrand\tLength\t/i;
/** The rows that Cluster and Java TreeView put below the header of a PCL or CDT file. */
const PCL_ROW = /^(EWEIGHT|EORDER|AID)$/i;

/** Reads a table that has nothing but comments or a title above it: plain, PCL, featureCounts, MaxQuant, or one sample's. */
export async function readDelimited(file: InputFile, options: MatrixOptions): Promise<Matrix> {
  const table = await Table.open(file);
  const sampleFormat = findSampleFileFormat(table);
  if (sampleFormat) return readSampleFile(table, sampleFormat, options);
  if (isPcl(table)) return readPcl(table, options);
  if (isProteinGroups(table)) return readProteinGroups(table, options);
  // Two columns of numbers could also be two samples without labels.
  if (isBareList(table) && !options.samplesInRows && (options.isOneOfSeveral || !isNumber(table.header.cells[0]))) {
    const layout = await knownLayout(table, { headed: false, valueColumns: [1] }, options);
    return tableMatrix(table, layout, options);
  }
  const layout = await findLayout(table, options);
  const matrix = await tableMatrix(table, layout, options);
  if (!options.samplesInRows) takeMeasure(matrix, layout);
  if (!options.samplesInRows && isSampleHeading(table.header.cells[0])) {
    const heading = quote(table.header.cells[0]);
    matrix.notes.push(`The row labels are headed ${heading}. If each row is a sample, add --samples-in-rows.`);
  }
  if (isFeatureCounts(table)) {
    // With --fraction its counts have decimals; the line that names the program shows that they are still its own.
    const isAsWritten = /^#\s*Program:featureCounts/.test(table.comment ?? '');
    Object.assign(matrix, { format: 'featureCounts', countsIfWhole: true }, isAsWritten && { valueKind: 'COUNTS' });
  }
  if (matrix.sampleNames.every((name) => /\.(bam|sam|cram)$/i.test(name))) shortenPaths(matrix);
  return matrix;
}

/** Whether a table is plainly one of values, whatever other tables come with it. */
export function isKnownMatrix(table: Table): boolean {
  return isFeatureCounts(table) || isPcl(table) || isProteinGroups(table) || findSampleFileFormat(table) !== undefined;
}

/** A label and a value on each line and no header, as HTSeq writes them. A sample may be named "01005". */
export function isBareList({ header: { cells }, titles, preview }: Table): boolean {
  const [label, value] = cells;
  if (cells.length !== 2 || titles.some((title) => filledWidth(title.cells) > 1)) return false;
  const isLikeGene = /\d/.test(label) || preview.some((row) => shapeOf(row.cells[0]) === shapeOf(label));
  return isLikeGene && !isAnonymous(label) && !isLabelHeading(label) && isNumber(value) && !/^0\d/.test(value);
}

function isFeatureCounts({ header }: Table): boolean {
  return FEATURE_COUNTS.test(header.cells.slice(0, 7).join('\t'));
}

function isPcl({ header, preview }: Table): boolean {
  return header.cells.slice(0, 5).some((cell) => /^GWEIGHT$/i.test(cell)) || /^EWEIGHT$/i.test(preview[0]?.cells[0]);
}

async function readPcl(table: Table, options: MatrixOptions): Promise<Matrix> {
  const { header, preview } = table;
  const labelColumn = /^GID$/i.test(header.cells[0]) ? 1 : 0;
  const lastAnnotation = header.cells.findLastIndex((cell) => /^(NAME|GWEIGHT|GORDER)$/i.test(cell));
  const layout = await knownLayout(
    table,
    {
      labelColumn,
      valueColumns: indexes(header.cells.length).slice(Math.max(labelColumn, lastAnnotation) + 1),
      firstDataLine: (preview.slice(0, 3).findLast(({ cells }) => PCL_ROW.test(cells[0])) ?? header).line + 1,
    },
    options,
  );
  return Object.assign(await tableMatrix(table, layout, options), { format: 'PCL' });
}

async function readSampleFile(table: Table, format: SampleFileFormat, options: MatrixOptions): Promise<Matrix> {
  if (options.sampleColumns) {
    throw new FormatError(table.file, `The file is one sample's (${format.name}). Choose its column with --table.`);
  }
  const { column, labelColumn, tables } = chooseMeasure(table, format, options.table);
  const layout = await knownLayout(
    table,
    { headed: !format.headings, labelColumn, valueColumns: [column] },
    { labelColumn: options.labelColumn },
  );
  layout.notes.push(`The values were taken from the column ${quote(tables.chosen)}; --table chooses another.`);
  const matrix = await tableMatrix(table, layout, { missing: options.missing });
  const valueKind = format.measures[tables.chosen];
  return Object.assign(matrix, { format: format.name, hasUnnamedSamples: true, valueKind, tables });
}

/** Of several measures, the chosen one's samples are named without it. A sheet may know "A1_count" as "A1" in any case. */
function takeMeasure(matrix: Matrix, { measures }: MatrixLayout): void {
  const headings = matrix.sampleNames;
  const parts = headings.map(splitHeading);
  const bareNames = parts.map(({ sample }, column) => sample || headings[column]);
  if (parts.every(({ measure }) => /count|reads/i.test(measure))) matrix.countsIfWhole = true;
  if (measures) matrix.tables = { names: measures.names, chosen: measures.chosen.name };
  if (!areDistinct(bareNames) || bareNames.every((name, column) => name === headings[column])) return;
  Object.assign(matrix, measures ? { sampleNames: bareNames, aliases: [headings] } : { aliases: [bareNames] });
}

/** Counting programs head each column with the path of an alignment. */
function shortenPaths(matrix: Matrix): void {
  const { sampleNames, aliases } = nameAfterFiles(matrix.sampleNames);
  matrix.notes.push(`The samples were named after their files: ${quote(sampleNames[0])} and so on.`);
  Object.assign(matrix, { sampleNames, aliases });
}

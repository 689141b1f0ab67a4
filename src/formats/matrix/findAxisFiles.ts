import { counted, joined } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { filledWidth, splitCells } from '../table/cells.js';
import { chooseSeparator } from '../table/chooseSeparator.js';
import { isAnonymous, isGeneHeading, isLabelHeading } from '../table/headings.js';
import { detach } from '../text/detach.js';
import { readLines } from '../text/readLines.js';

/** A file with a line for each row, or each column, of a MatrixMarket file. */
export interface AxisFile {
  file: InputFile;
  /** The first three cells of each line, without any header. */
  rows: string[][];
  /** Whether it can name the features, and the barcodes. A sheet of cells need not be in the matrix's order. */
  fits: { features: boolean; barcodes: boolean };
}

const BARCODE = /[ACGT]{8}/;

/** Stops reading once the file has more than `most` lines. */
async function readAxisFile(file: InputFile, most: number): Promise<AxisFile> {
  const rows: string[][] = [];
  let separator;
  for await (const batch of readLines(file, 'a delimited table')) {
    const lines = batch.map(({ text }) => text).filter((text) => !/^#|^```|^[\s,;"]*$/.test(text));
    if (lines.length === 0) continue;
    separator ??= chooseSeparator(lines.slice(0, 100));
    for (const text of lines)
      rows.push(
        splitCells(text, separator === ' ' ? '\t' : separator)
          .slice(0, 3)
          .map(detach),
      );
    if (rows.length > most + 1) break;
  }
  const [first = ['']] = rows;
  const hasHeader = isLabelHeading(first[0]) || isAnonymous(first[0]);
  if (hasHeader) rows.shift();
  const areBarcodes = rows.slice(0, 100).every(([name]) => BARCODE.test(name));
  const isList = filledWidth(first) === 1;
  const features = !areBarcodes && (!hasHeader || isList || isGeneHeading(first[0]));
  return { file, rows, fits: { features, barcodes: isList || (areBarcodes && !hasHeader) } };
}

/** Tells the features and the barcodes among the files by their numbers of lines, and thereby the matrix's orientation. */
export async function findAxisFiles(
  matrix: InputFile,
  files: InputFile[],
  { rows, columns, samplesInRows }: { rows: number; columns: number; samplesInRows?: boolean },
): Promise<{ features: AxisFile; barcodes: AxisFile; isTransposed: boolean }> {
  const most = Math.max(rows, columns);
  const candidates: AxisFile[] = [];
  for (const file of files) candidates.push(await readAxisFile(file, most));
  for (const isTransposed of samplesInRows ? [true] : [false, true]) {
    const [featureCount, barcodeCount] = isTransposed ? [columns, rows] : [rows, columns];
    const pairs = candidates
      .filter((axis) => axis.fits.features && axis.rows.length === featureCount)
      .flatMap((features) =>
        candidates
          .filter((axis) => axis !== features && axis.fits.barcodes && axis.rows.length === barcodeCount)
          .map((barcodes) => ({ features, barcodes, isTransposed })),
      );
    const named = pairs.filter(({ features, barcodes }) => isNamedSo(features, barcodes));
    if (pairs.length === 1 || named.length === 1) return named[0] ?? pairs[0];
    if (pairs.length > 1) {
      throw new FormatError(
        matrix,
        'Several files could name its rows or its columns. Give one named features.tsv and one named barcodes.tsv.',
      );
    }
  }
  const sizes = candidates.map(
    ({ file, rows: { length } }) => `${file.name} has ${length > most ? 'more' : length.toLocaleString('en-US')}`,
  );
  throw new FormatError(
    matrix,
    `A MatrixMarket file has no names. Give it with its features.tsv (or genes.tsv) of ${counted(rows, 'line')} and ` +
      `its barcodes.tsv of ${counted(columns, 'line')}${sizes.length > 0 ? `; ${joined(sizes)}` : ''}.`,
  );
}

function isNamedSo(features: AxisFile, barcodes: AxisFile): boolean {
  return /(feature|gene)[^/]*$/i.test(features.file.name) && /(barcode|cell|sample)[^/]*$/i.test(barcodes.file.name);
}

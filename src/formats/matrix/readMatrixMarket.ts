import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { refuseLargeMatrix } from '../refuseExcess.js';
import type { Line } from '../text/LineSplitter.js';
import { readLines } from '../text/readLines.js';
import { chooseFeatures } from './chooseFeatures.js';
import { findAxisFiles } from './findAxisFiles.js';
import type { Matrix, MatrixOptions } from './Matrix.js';
import { refuseDuplicateSamples } from './refuseDuplicateSamples.js';
import { Transposer } from './Transposer.js';

const BANNER = /^%%MatrixMarket\s+matrix\s+coordinate\s+(integer|real|double)\s+general\s*$/i;
const SHAPE = /^\s*(\d+)\s+(\d+)\s+(\d+)\s*$/;
const ENTRY = /^\s*(\d+)\s+(\d+)\s+([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|nan?)\s*$/i;

/** Reads a sparse matrix as 10x Genomics writes it, with those of `others` that name its features and barcodes. */
export async function readMatrixMarket(
  file: InputFile,
  others: InputFile[],
  options: MatrixOptions,
): Promise<{ matrix: Matrix; features: InputFile; barcodes: InputFile }> {
  const shapeLine = await findShape(file);
  const [rows, columns, entryCount] = SHAPE.exec(shapeLine.text)!.slice(1).map(Number);
  refuseLargeMatrix(file, rows, columns, shapeLine.number);
  const { features, barcodes, isTransposed } = await findAxisFiles(file, others, { rows, columns, ...options });
  const sampleNames = barcodes.rows.map(([name]) => name);
  refuseLargeMatrix(file, features.rows.length, sampleNames.length, shapeLine.number);
  refuseDuplicateSamples(barcodes.file, sampleNames, (index) => ({ line: index + 1 }));
  const [ids, symbols, types] = [0, 1, 2].map((column) => features.rows.map((cells) => cells[column] ?? ''));
  const { labels, rowOfFeature, notes } = chooseFeatures(features.file, { ids, symbols, types });
  if (isTransposed) notes.push('The matrix has a row for each barcode, and was turned.');
  const missing = Number(options.missing || NaN);

  const transposer = await Transposer.filledBy(labels, async (target) => {
    let count = 0;
    for await (const lines of readLines(file, 'a MatrixMarket file')) {
      for (const { text, number: line, ended } of lines) {
        if (line <= shapeLine.number || text.startsWith('%')) continue;
        const entry = ENTRY.exec(text);
        const [row, column, value] = entry ? [+entry[1], +entry[2], +entry[3]] : [0, 0, 0];
        if (row < 1 || row > rows || column < 1 || column > columns || Math.abs(value) === Infinity) {
          const expected = `a row up to ${rows}, a column up to ${columns} and a number`;
          throw new FormatError(file, `${quote(text)} is not ${expected}. Check that the file is whole.`, { line });
        }
        if (++count > entryCount) break;
        if (!ended) notes.push(`Line ${line} has no line end. Check that the file was not cut short.`);
        const gene = rowOfFeature[(isTransposed ? column : row) - 1];
        if (gene >= 0) target.add(gene, (isTransposed ? row : column) - 1, value === missing ? NaN : value);
      }
      if (count > entryCount) break;
    }
    if (count === entryCount) return;
    const found = count > entryCount ? 'more' : `${count.toLocaleString('en-US')}, so it was cut short`;
    throw new FormatError(file, `The file declares ${counted(entryCount, 'value')} and has ${found}. Copy it again.`, {
      line: shapeLine.number,
    });
  });
  const contents = transposer.contents(sampleNames.length);
  const matrix = { file, format: 'MatrixMarket', sampleNames, notes, countsIfWhole: true, ...contents };
  return { matrix, features: features.file, barcodes: barcodes.file };
}

async function findShape(file: InputFile): Promise<Line> {
  let hasBanner = false;
  for await (const lines of readLines(file, 'a MatrixMarket file')) {
    for (const line of lines) {
      if (!hasBanner && !BANNER.test(line.text)) {
        throw new FormatError(
          file,
          'Only "matrix coordinate integer general" and "real general" are read. Write the matrix as a general sparse ' +
            'one, or as a table.',
          { line: line.number },
        );
      }
      hasBanner = true;
      if (line.text.startsWith('%')) continue;
      if (SHAPE.test(line.text)) return line;
      throw new FormatError(file, 'The line must give the numbers of rows, columns and values.', { line: line.number });
    }
  }
  throw new FormatError(file, 'The file has only comments. Check that it was not cut short.');
}

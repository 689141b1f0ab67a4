import { indexes } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_SHEET_CELLS } from '../limits.js';
import { refuseLargeMatrix, tooLarge } from '../refuseExcess.js';
import { attributeOf, type SampleAttribute } from '../samples/SampleAttribute.js';
import { Table } from '../table/Table.js';
import type { Line } from '../text/LineSplitter.js';
import { knownLayout } from './findLayout.js';
import type { Matrix, MatrixOptions } from './Matrix.js';
import { tableMatrix } from './tableMatrix.js';

/** The Connectivity Map's code for a missing annotation. */
const MISSING_ANNOTATION = /^-666(\.0)?$/;

/** Reads GCT 1.2 or 1.3, whose column annotations become attributes. `head` starts at its version line. */
export async function readGct(file: InputFile, [version, shape]: Line[], options: MatrixOptions): Promise<Matrix> {
  const format = `GCT ${/1\.[23]/.exec(version.text)![0]}`;
  const numbers = shape && /^[\d\s,;|"]+$/.test(shape.text) ? shape.text.match(/\d+/g)?.map(Number) : undefined;
  if (!numbers || (numbers.length !== 2 && numbers.length !== 4)) {
    throw new FormatError(file, `The second line of a ${format} file must give its numbers of rows and samples.`, {
      line: version.number + 1,
    });
  }
  const [rowCount, sampleCount, annotationCount = format === 'GCT 1.2' ? 1 : 0, attributeCount = 0] = numbers;
  refuseLargeMatrix(file, rowCount, sampleCount, shape.number);
  if (attributeCount * sampleCount > MAX_SHEET_CELLS) {
    const problem = `The samples' annotations exceed the limit of ${counted(MAX_SHEET_CELLS, 'cell')}.`;
    throw tooLarge(file, problem, shape.number);
  }
  const table = await Table.open(file, { from: shape.number + 1 });
  const { header } = table;
  // A column of row numbers is often put before the labels of version 1.2, which has no way to declare it.
  const hasRowNumbers = numbers.length === 2 && /^description$/i.test(header.cells[2] ?? '');
  const valueColumns = indexes(header.cells.length).slice(1 + annotationCount + Number(hasRowNumbers));
  if (valueColumns.length !== sampleCount) {
    throw new FormatError(
      file,
      `The file declares ${counted(sampleCount, 'sample')} and its header has ${valueColumns.length}. Correct the number above the header.`,
      { line: header.line },
    );
  }

  const attributes: SampleAttribute[] = [];
  const notes: string[] = [];
  let lastLine = header.line;
  for await (const { cells, line } of table.rows(header.line + 1)) {
    if (attributes.length === attributeCount) break;
    const values = valueColumns.map((column) => (cells[column] ?? '').replace(MISSING_ANNOTATION, ''));
    attributes.push(attributeOf(cells[0] || `attribute${attributes.length + 1}`, values, { notes }));
    lastLine = line;
  }
  const layout = await knownLayout(table, { valueColumns, firstDataLine: lastLine + 1 }, options);
  layout.notes.push(...notes);
  const matrix = await tableMatrix(table, layout, { ...options, rowCount });
  const ofChosenSamples = attributes.map(({ name, values }) => ({
    name,
    values: layout.valueColumns.map((column) => values[column - valueColumns[0]] ?? null),
  }));
  return Object.assign(matrix, { format }, !options.samplesInRows && { attributes: ofChosenSamples });
}

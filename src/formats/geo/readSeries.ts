import { indexes } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { knownLayout } from '../matrix/findLayout.js';
import type { Matrix, MatrixOptions } from '../matrix/Matrix.js';
import { tableMatrix } from '../matrix/tableMatrix.js';
import { Table } from '../table/Table.js';
import { readSeriesHeader } from './readSeriesHeader.js';

/** Reads a GEO series matrix, with its samples' characteristics as attributes. */
export async function readSeries(file: InputFile, options: MatrixOptions): Promise<Matrix> {
  const { accession, title, platform, table: bounds, supplementaryFiles, ...header } = await readSeriesHeader(file);
  if (bounds === null) {
    const named = supplementaryFiles.length > 0 ? ` (${listed(supplementaryFiles, 3)})` : '';
    throw new FormatError(
      file,
      'The series has no values: its table is empty, as is usual for sequencing. Import a table of counts from its ' +
        `supplementary files${named}, with this file as the sample sheet.`,
    );
  }
  const table = await Table.open(file, bounds);
  const layout = await knownLayout(table, { valueColumns: indexes(table.header.cells.length).slice(1) }, options);
  const matrix = await tableMatrix(table, layout, { missing: options.missing });
  matrix.notes.push(...header.notes);
  if (platform) matrix.notes.push(`Its rows are those of the platform ${platform}, whose table serves as a probe map.`);

  const positions = new Map(header.samples.map((name, position) => [name, position]));
  const inTableOrder = <Value>(values: Value[], absent: Value): Value[] =>
    matrix.sampleNames.map((name) => values[positions.get(name) ?? -1] ?? absent);
  return Object.assign(matrix, {
    format: 'GEO series matrix',
    study: title ? { accession, title } : undefined,
    attributes: header.attributes.map(({ name, values }) => ({ name, values: inTableOrder(values, null) })),
    aliases: header.aliases.map((names) => inTableOrder(names, '')),
  });
}

import { listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import { readSeries } from './geo/readSeries.js';
import { readHdf5Matrix } from './hdf5/readHdf5Matrix.js';
import type { InputFile } from './InputFile.js';
import { type InspectedFile, inspectFile } from './inspectFile.js';
import type { Matrix, MatrixOptions } from './matrix/Matrix.js';
import { readDelimited } from './matrix/readDelimited.js';
import { readGct } from './matrix/readGct.js';
import { readMatrixMarket } from './matrix/readMatrixMarket.js';

/** Reads the expression values of one file, whatever its format, one gene at a time. */
export async function readMatrix(file: InputFile, options: MatrixOptions = {}): Promise<Matrix> {
  return readInspectedMatrix(await inspectFile(file, options.table), options);
}

export async function readInspectedMatrix(inspected: InspectedFile, options: MatrixOptions): Promise<Matrix> {
  const { workbook } = inspected;
  const names = workbook?.worksheets.map(({ name }) => name) ?? [];
  const namesWorksheet = workbook?.chosen.name.toLowerCase() === options.table?.toLowerCase();
  const table = namesWorksheet ? undefined : options.table;
  const refuseTable = (): FormatError =>
    new FormatError(
      inspected.file,
      workbook
        ? `There is no worksheet ${quote(table!)}. Choose one of ${listed(names, 30)}.`
        : `The file has one table of values, so there is no ${quote(table!)} to choose.`,
    );
  // In a workbook of one worksheet, the name can only be that of a measure.
  if (table !== undefined && names.length > 1) throw refuseTable();
  const matrix = await readContainer(inspected, { ...options, table, missing: options.missing?.trim() });
  if (table !== undefined && !matrix.tables) {
    matrix.close?.();
    throw refuseTable();
  }
  if (!workbook) return matrix;
  if (matrix.format === 'delimited table') matrix.format = 'Excel workbook';
  if (names.length > 1) {
    matrix.tables = { names, chosen: workbook.chosen.name };
    const others = names.filter((name) => name !== workbook.chosen.name);
    matrix.notes.push(`Read the worksheet ${quote(workbook.chosen.name)}, not ${listed(others)}; --table chooses.`);
  }
  return matrix;
}

async function readContainer({ file, container, head }: InspectedFile, options: MatrixOptions): Promise<Matrix> {
  switch (container) {
    case 'table':
      return readDelimited(file, options);
    case 'gct':
      return readGct(file, head, options);
    case 'series':
      return readSeries(file, options);
    case 'hdf5':
      return readHdf5Matrix(file, options);
    case 'matrixMarket':
      return (await readMatrixMarket(file, [], options)).matrix;
    case 'classes':
      throw new FormatError(file, 'The file is a CLS file, which has no values. Give it together with its matrix.');
    case 'soft':
      throw new FormatError(
        file,
        "The file is in GEO's SOFT format, which serves only as a probe map. For the values, download the series " +
          'matrix (GSE…_series_matrix.txt.gz).',
      );
  }
}

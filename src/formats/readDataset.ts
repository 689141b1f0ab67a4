import { compareText } from '../base/collections.js';
import { listed } from '../base/wording.js';
import { describeSamples, findOwnSheet, namedInSheets } from './dataset/describeSamples.js';
import { joinMatrices } from './dataset/joinMatrices.js';
import { sortFiles } from './dataset/sortFiles.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { type InspectedFile, inspectFile } from './inspectFile.js';
import type { Matrix, MatrixOptions } from './matrix/Matrix.js';
import { readMatrixMarket } from './matrix/readMatrixMarket.js';
import { readInspectedMatrix } from './readMatrix.js';
import { isProbeMap } from './readProbeMap.js';
import type { SampleSheet } from './readSampleSheet.js';
import { nameAfterFiles } from './samples/nameAfterFiles.js';

export type FileRole = 'MATRIX' | 'FEATURES' | 'BARCODES' | 'SAMPLES' | 'PROBES' | 'IGNORED';

export interface DatasetFiles {
  /** The caller closes it. */
  matrix: Matrix;
  sheet: SampleSheet;
  probes: InputFile | undefined;
  roles: { name: string; role: FileRole }[];
}

type Roles = Map<InputFile, FileRole>;

/**
 * Opens the files of one dataset, given in any order: their content tells which hold values, which describe samples,
 * and which maps probes. `samples` and `probes` are files whose role is known.
 */
export async function readDataset(
  files: InputFile[],
  { samples, probes, ...options }: MatrixOptions & { samples?: InputFile; probes?: InputFile } = {},
): Promise<DatasetFiles> {
  const { samplesInRows = false, table } = options;
  const inspected: InspectedFile[] = [];
  for (const file of files.toSorted(byName)) inspected.push(await inspectFile(file, table));
  const { matrices, companions, ignored } = await sortFiles(inspected, samplesInRows);
  const roles: Roles = new Map(matrices.map(({ file }) => [file, 'MATRIX']));
  const stated = samples ? [await inspectFile(samples)] : [];
  // Each of several files has only some of the samples, and a sheet would be read once for each.
  if (matrices.length === 1) options.namedInSheets = (names) => namedInSheets([...companions, ...stated], names);
  const matrix = await readValues(matrices, { companions, roles, options });
  try {
    const sheets: InspectedFile[] = [];
    for (const companion of companions.filter(({ file }) => !roles.has(file))) {
      if (!(await isProbeMap(companion, matrix.sampleNames))) sheets.push(companion);
      else if (!probes) probes = companion.file;
      else throw new FormatError(companion.file, `The file is a probe map, and so is ${probes.name}. Give only one.`);
    }
    sheets.push(...stated);
    if (sheets.length === 0 && !samplesInRows) sheets.push(...(await findOwnSheet(matrices[0], matrix)));
    for (const { file } of sheets) roles.set(file, 'SAMPLES');
    if (probes) roles.set(probes, 'PROBES');
    for (const { file } of ignored) roles.set(file, 'IGNORED');
    if (ignored.length > 0) {
      matrix.notes.push(
        `Ignored files that hold no data: ${listed(
          ignored.map(({ file }) => file.name),
          3,
        )}.`,
      );
    }
    const sheet = await describeSamples(matrix, sheets, samplesInRows);
    return { matrix, sheet, probes, roles: [...roles].map(([{ name }, role]) => ({ name, role })) };
  } catch (error) {
    matrix.close?.();
    throw error;
  }
}

/** So that the order in which files were dropped or listed does not show in the dataset; "s2" comes before "s10". */
function byName(first: InputFile, second: InputFile): number {
  // The digits in a UUID are no number; it is longer than the padding, and so stays as it is.
  const padded = ({ name }: InputFile): string =>
    name.replace(/[\da-f]{8}-[\da-f-]{27}|\d+/g, (digits) => digits.padStart(20, '0'));
  return compareText(padded(first), padded(second));
}

async function readValues(
  matrices: InspectedFile[],
  { companions, roles, options }: { companions: InspectedFile[]; roles: Roles; options: MatrixOptions },
): Promise<Matrix> {
  const [first, second] = matrices;
  const namesColumns = options.labelColumn ?? options.sampleColumns ?? options.setAside;
  if (namesColumns && (first.container === 'matrixMarket' || first.container === 'hdf5')) {
    throw new FormatError(first.file, 'The file is no table, so it has no columns to choose as labels or samples.');
  }
  if (first.container === 'matrixMarket') {
    if (second) {
      throw new FormatError(
        second.file,
        `${first.file.name} is a MatrixMarket file too. Import one at a time, or merge them into one h5ad file.`,
      );
    }
    const tables = companions.filter(({ container }) => container === 'table').map(({ file }) => file);
    const { matrix, features, barcodes } = await readMatrixMarket(first.file, tables, options);
    roles.set(features, 'FEATURES').set(barcodes, 'BARCODES');
    return matrix;
  }
  if (second) return joinMatrices(matrices, options);
  const matrix = await readInspectedMatrix(first, options);
  const isOneFilesSample = matrix.hasUnnamedSamples && matrix.sampleNames.length === 1;
  return isOneFilesSample ? Object.assign(matrix, nameAfterFiles([first.file.name])) : matrix;
}

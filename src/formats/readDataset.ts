import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import type { Matrix, MatrixOptions } from './matrix/Matrix.js';
import { NoMatchingSamplesError } from './NoMatchingSamplesError.js';
import { readMatrix } from './readMatrix.js';
import { readSampleSheet, type SampleSheet } from './readSampleSheet.js';

export type FileRole = 'MATRIX' | 'FEATURES' | 'BARCODES' | 'SAMPLES' | 'PROBES' | 'IGNORED';

export interface DatasetFiles {
  matrix: Matrix;
  sheet: SampleSheet;
  probes: InputFile | undefined;
  roles: { name: string; role: FileRole }[];
}

async function explainMismatch(error: unknown, matrix: Matrix, samplesInRows?: boolean): Promise<never> {
  if (!(error instanceof NoMatchingSamplesError)) throw error;
  for await (const { label } of matrix.rows) {
    if (!error.entries.includes(label)) continue;
    const cure = samplesInRows
      ? "The sheet names the matrix's columns; leave out --samples-in-rows."
      : "The sheet names the matrix's rows; if each row is a sample, add --samples-in-rows.";
    throw new FormatError({ name: error.problem.file }, `${error.problem.cause} ${cure}`);
  }
  throw error;
}

export async function readDataset(
  files: InputFile[],
  { samples, probes, ...options }: MatrixOptions & { samples?: InputFile; probes?: InputFile },
): Promise<DatasetFiles> {
  if (files.length > 1) throw new FormatError(files[1], 'Give one table.');
  const matrix = await readMatrix(files[0], options);
  const sheet = samples
    ? await readSampleSheet(samples, matrix.sampleNames).catch((error: unknown) =>
        explainMismatch(error, matrix, options.samplesInRows),
      )
    : { attributes: [], unmatchedSamples: [], unusedEntries: [], notes: [] };
  return { matrix, sheet, probes, roles: [{ name: files[0].name, role: 'MATRIX' }] };
}

// What threads do for TMM.
import { compareToReference, measureLibraries } from '../../methods/normalization/tmmFactors.js';
import type { StoredValues } from '../../store/matrixBlocks.js';

/** Columns are filled this many rows at a time, because one value for each would miss the cache every time. */
const ROWS_PER_TILE = 64;

export interface Transposition {
  /** Rows × all samples of the dataset. */
  block: StoredValues;
  /** Those of its rows to take, and where the first of them goes. */
  rows: Int32Array;
  firstRow: number;
  sampleCount: number;
  samples: Int32Array;
  /** `samples` × all rows that are taken, on shared memory. */
  columns: StoredValues;
}

export function transposeBlock({ block, rows, firstRow, sampleCount, samples, columns }: Transposition): void {
  const rowCount = columns.length / samples.length;
  for (let first = 0; first < rows.length; first += ROWS_PER_TILE) {
    const end = Math.min(rows.length, first + ROWS_PER_TILE);
    for (let column = 0; column < samples.length; column++) {
      const to = column * rowCount + firstRow;
      const sample = samples[column];
      for (let row = first; row < end; row++) columns[to + row] = block[rows[row] * sampleCount + sample];
    }
  }
}

export { compareToReference, measureLibraries };

export const TRANSPOSE_SHARED = { module: import.meta.url, compute: transposeBlock };
export const TRANSPOSE_BLOCK = {
  ...TRANSPOSE_SHARED,
  moved: ({ block }: Transposition): ArrayBufferLike => block.buffer,
};
export const MEASURE_LIBRARIES = { module: import.meta.url, compute: measureLibraries };
export const COMPARE_TO_REFERENCE = { module: import.meta.url, compute: compareToReference };

// What threads do for a matrix that no analysis works on row by row.
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import { levelMeans } from '../../methods/preclustering/levelMeans.js';
import { type RowBatch, rowKernel, type Sifted, siftRows } from './RowBatch.js';

export function dropValues({ batch }: { batch: RowBatch }): Sifted<null> {
  return siftRows(batch, () => null);
}

/** With `levels`, their means. A view would bring the whole batch back from the thread, so it is copied. */
export function keepValues({ batch, levels }: { batch: RowBatch; levels?: number[][][] }): Sifted<DenseMatrix> {
  return siftRows(batch, (kept) => (levels ? levelMeans(kept, levels) : { ...kept, values: kept.values.slice() }));
}

export const DROP_VALUES = rowKernel<object, null>(import.meta.url, dropValues);
export const KEEP_VALUES = rowKernel<{ levels?: number[][][] }, DenseMatrix>(import.meta.url, keepValues);

import type { Kernel } from '../../base/Threads.js';
import type { ExclusionReason } from '../../generated/prisma/client.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { moments, type Moments } from '../../methods/statistics/moments.js';
import { applyScale, isExpressed, type Scale } from './Scale.js';

export interface RowRules {
  scale: Scale;
  training: readonly number[];
  maxMissing: number;
}

/** Rows on their way to a thread, which scales and filters them before it does an analysis's work on them. */
export interface RowBatch extends RowRules {
  matrix: DenseMatrix;
  /** For each row, why it is left out even if its values pass. */
  objections: (ExclusionReason | null)[];
}

export interface Sifted<Output> {
  /** For each row of the batch, why it was left out or else its moments over the training columns. */
  outcomes: (ExclusionReason | Moments)[];
  negativeValues: number;
  /** What was made of the rows that were kept. */
  output: Output;
}

export type RowKernel<Common, Output> = Kernel<Common & { batch: RowBatch }, Sifted<Output>>;

/** `compute` is a module's export that calls `siftRows`. */
export function rowKernel<Common, Output>(
  module: string,
  compute: (input: Common & { batch: RowBatch }) => Sifted<Output>,
): RowKernel<Common, Output> {
  return { module, compute, moved: ({ batch }) => batch.matrix.values.buffer };
}

/** Scales and filters a batch in place, and calls `use` with the rows that are kept. */
export function siftRows<Output>(batch: RowBatch, use: (kept: DenseMatrix) => Output): Sifted<Output> {
  const { matrix, scale, training, maxMissing, objections } = batch;
  const { columns, values } = matrix;
  let [rows, negativeValues] = [0, 0];
  const outcomes = objections.map((objection, row) => {
    const cells = rowOf(matrix, row);
    if (!isExpressed(scale, cells, training)) return 'LOW_COUNT';
    negativeValues += applyScale(scale, cells);
    const measured = moments(cells, training);
    if ((training.length - measured.count) / training.length > maxMissing) return 'TOO_MANY_MISSING';
    if (measured.variance === 0) return 'CONSTANT';
    if (!objection) values.set(cells, rows++ * columns);
    return objection ?? measured;
  });
  return { outcomes, negativeValues, output: use({ rows, columns, values: values.subarray(0, rows * columns) }) };
}

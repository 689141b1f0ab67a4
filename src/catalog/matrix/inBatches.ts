import { type DenseMatrix, matrixFromRows } from '../../methods/DenseMatrix.js';
import type { MatrixRow, RowDescription } from './MatrixRow.js';

/** Large enough that handing a batch to a thread costs little beside the work on it. */
const VALUES_PER_BATCH = 2 ** 18;
const MOST_ROWS = 4000;

export interface RowBatch {
  /** The index of its first row in the stream. */
  firstRow: number;
  matrix: DenseMatrix;
}

/** The values of a stream of rows in batches for threads, each with the `common` input. `seen` gets the rest of each row. */
export async function* inBatches<Common>(
  rows: AsyncIterable<MatrixRow>,
  seen: RowDescription[],
  common: Common,
): AsyncGenerator<Common & RowBatch> {
  const waiting: Float64Array[] = [];
  const take = (): Common & RowBatch => ({
    ...common,
    firstRow: seen.length - waiting.length,
    matrix: matrixFromRows(waiting.splice(0)),
  });
  for await (const { labels, position, gene, mean, variance, values } of rows) {
    seen.push({ labels, position, gene, mean, variance });
    if (waiting.push(values) >= Math.min(MOST_ROWS, VALUES_PER_BATCH / values.length)) yield take();
  }
  if (waiting.length > 0) yield take();
}

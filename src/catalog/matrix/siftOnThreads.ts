import type { Threads } from '../../base/Threads.js';
import type { ExclusionReason } from '../../generated/prisma/client.js';
import { createMatrix } from '../../methods/DenseMatrix.js';
import type { Ledger } from './Ledger.js';
import type { RowDescription } from './MatrixRow.js';
import type { StoredRow } from './mergeRows.js';
import type { RowBatch, RowKernel, RowRules } from './RowBatch.js';

/** Large enough that handing a batch to a thread costs little beside the work on it. */
const VALUES_PER_BATCH = 2 ** 19;
const MOST_ROWS = 4000;

/** The kept rows of one batch, and what a kernel made of them. */
export interface ScanPart<Output> {
  rows: RowDescription[];
  output: Output;
}

interface Sifting<Row> {
  rows: AsyncIterable<Row>;
  columns: number;
  rules: RowRules;
  objectionTo: (row: Row) => ExclusionReason | null;
  /** Gets the rows that are left out. */
  ledger: Ledger;
}

type RowName = Omit<StoredRow, 'values'>;

/** `names` gets the rest of each batch's rows, which no thread needs. */
async function* inBatches<Row extends StoredRow, Common>(
  { rows, columns, rules, objectionTo }: Sifting<Row>,
  common: Common,
  names: RowName[][],
): AsyncGenerator<Common & { batch: RowBatch }> {
  const size = Math.min(MOST_ROWS, Math.ceil(VALUES_PER_BATCH / columns));
  let batch: RowBatch | null = null;
  for await (const row of rows) {
    if (!batch) names.push([]);
    batch ??= { ...rules, matrix: createMatrix(size, columns), objections: [] };
    const { labels, position, gene, values } = row;
    names.at(-1)!.push({ labels, position, gene });
    batch.matrix.values.set(values, batch.objections.length * columns);
    if (batch.objections.push(objectionTo(row)) < size) continue;
    yield { ...common, batch };
    batch = null;
  }
  if (batch) yield { ...common, batch };
}

/** Passes a stream of rows through a kernel in batches, each with the `common` input. */
export async function* siftOnThreads<Row extends StoredRow, Common, Output>(
  threads: Threads,
  { kernel, common }: { kernel: RowKernel<Common, Output>; common: Common },
  sifting: Sifting<Row>,
): AsyncGenerator<ScanPart<Output>> {
  const { ledger } = sifting;
  const names: RowName[][] = [];
  for await (const { outcomes, negativeValues, output } of threads.stream(kernel, inBatches(sifting, common, names))) {
    const rows: RowDescription[] = [];
    names.shift()!.forEach(({ labels, position, gene }, row) => {
      const outcome = outcomes[row];
      if (typeof outcome === 'string') ledger.exclude(outcome, position);
      else rows.push({ labels, position, gene, mean: outcome.mean, variance: outcome.variance });
    });
    ledger.negativeValues += negativeValues;
    yield { rows, output };
  }
}

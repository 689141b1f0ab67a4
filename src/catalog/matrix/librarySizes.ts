import { chunks, indexes } from '../../base/collections.js';
import type { Kernel, Threads } from '../../base/Threads.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { tmmFactors, type TmmSteps } from '../../methods/normalization/tmmFactors.js';
import { digestOf } from '../../store/digestOf.js';
import { type StoredValues, streamBlocks } from '../../store/matrixBlocks.js';
import { fromJson, type Store } from '../../store/Store.js';
import { type HeldCounts, sharedValues } from './HeldCounts.js';
import { type MatrixPlan, usesTmm } from './MatrixPlan.js';
import {
  COMPARE_TO_REFERENCE,
  MEASURE_LIBRARIES,
  TRANSPOSE_BLOCK,
  TRANSPOSE_SHARED,
  type Transposition,
} from './tmmKernels.js';

/** Raised by any change to the factors, so that stored ones are not used. */
const TMM_VERSION = 1;
const SAMPLES_PER_BATCH = 32;
const ROWS_PER_BATCH = 2048;

export interface Machinery {
  store: Store;
  threads: Threads;
}

export interface Library {
  /** The sample's sum over all rows of the dataset, or in a test between groups over the genes that pass its filter. */
  size: number;
  /** By which TMM scales it; null under plain CPM. */
  tmmFactor: number | null;
}

/** TMM compares whole samples, so their counts are turned from rows into columns, of 32 bits where that is exact. */
async function readColumns(
  { store, threads }: Machinery,
  dataset: Dataset,
  samples: number[],
): Promise<StoredValues[]> {
  const { rowCount, sampleCount } = dataset;
  const wideBlocks = await store.db.matrixBlock.count({ where: { datasetId: dataset.id, bytesPerValue: 8 } });
  const columns = sharedValues(samples.length * rowCount, { isWide: wideBlocks > 0 });
  const common = { sampleCount, samples: Int32Array.from(samples), columns };
  async function* transpositions(): AsyncGenerator<Transposition> {
    let position = 0;
    for await (const block of streamBlocks(store.pool, dataset)) {
      const rows = new Int32Array(block.length / sampleCount).map((_, row) => row);
      yield { ...common, block, rows, firstRow: position++ * dataset.rowsPerBlock };
    }
  }
  await threads.map(TRANSPOSE_BLOCK, transpositions());
  return splitColumns(columns, samples.length);
}

function splitColumns(columns: StoredValues, count: number): StoredValues[] {
  const length = columns.length / count;
  return indexes(count).map((column) => columns.subarray(column * length, (column + 1) * length));
}

function stepsOn(threads: Threads): TmmSteps {
  const inBatches =
    <Input extends { samples: readonly unknown[] }, Output>(kernel: Kernel<Input, Output[]>) =>
    async (input: Input): Promise<Output[]> => {
      const batches = chunks(input.samples, SAMPLES_PER_BATCH).map((samples) => ({ ...input, samples }));
      return (await threads.map(kernel, batches)).flat();
    };
  return { measureLibraries: inBatches(MEASURE_LIBRARIES), compareToReference: inBatches(COMPARE_TO_REFERENCE) };
}

/** Computed once for each set of samples. Only the training columns choose the reference and the scale. */
async function storedFactors(
  { store, threads: allThreads }: Machinery,
  dataset: Dataset,
  { samples, training }: { samples: number[]; training: readonly number[] },
): Promise<number[]> {
  const key = { datasetId: dataset.id, key: digestOf([TMM_VERSION, samples, training]) };
  const stored = await store.db.tmmFactors.findUnique({ where: { datasetId_key: key } });
  if (stored) return fromJson(stored.factors);
  const threads = allThreads.forPass(dataset.rowCount * samples.length);
  const columns = await readColumns({ store, threads }, dataset, samples);
  const factors = [...(await tmmFactors(columns, training, stepsOn(threads)))];
  await store.pool.query(
    `INSERT INTO "TmmFactors" ("datasetId", key, factors)
     SELECT id, $2, $3 FROM "Dataset" WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING`,
    [key.datasetId, key.key, JSON.stringify(factors)],
  );
  return factors;
}

/** The library of each column of counts that are held on shared memory, as if they had only these rows. */
export async function tmmLibraries(threads: Threads, counts: HeldCounts, rows: readonly number[]): Promise<Library[]> {
  const samples = indexes(counts.columns);
  const all = sharedValues(samples.length * rows.length, { isWide: counts.values instanceof Float64Array });
  const common = { block: counts.values, sampleCount: counts.columns, samples: Int32Array.from(samples), columns: all };
  const transpositions = chunks(rows, ROWS_PER_BATCH).map((batchRows, batch) => ({
    ...common,
    rows: Int32Array.from(batchRows),
    firstRow: batch * ROWS_PER_BATCH,
  }));
  await threads.map(TRANSPOSE_SHARED, transpositions);
  const columns = splitColumns(all, samples.length);
  const factors = await tmmFactors(columns, samples, stepsOn(threads));
  return columns.map((column, sample) => ({ size: sumOfCounts(column), tmmFactor: factors[sample] }));
}

function sumOfCounts(counts: StoredValues): number {
  let total = 0;
  for (let gene = 0; gene < counts.length; gene++) total += counts[gene] || 0;
  return total;
}

export function effectiveSizes(libraries: readonly Library[]): Float64Array {
  return Float64Array.from(libraries, ({ size, tmmFactor }) => size * (tmmFactor ?? 1));
}

/** The library of each column of a matrix of counts. */
export async function librarySizes(
  machinery: Machinery,
  dataset: Dataset,
  plan: Pick<MatrixPlan, 'samples' | 'normalization'>,
  training: readonly number[],
): Promise<Library[]> {
  const all = await machinery.store.db.sample.findMany({
    where: { datasetId: dataset.id },
    orderBy: { position: 'asc' },
  });
  const { samples } = plan;
  const factors = usesTmm(plan) ? await storedFactors(machinery, dataset, { samples, training }) : null;
  return samples.map((sample, column) => ({ size: all[sample].total, tmmFactor: factors?.[column] ?? null }));
}

import { chunks } from '../../collections.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { tmmFactors, type TmmSteps } from '../../methods/normalization/tmmFactors.js';
import { sharedBuffer } from '../../methods/sharedMemory.js';
import { digestOf } from '../../store/digestOf.js';
import { type StoredValues, streamBlocks } from '../../store/matrixBlocks.js';
import { fromJson, type Store } from '../../store/Store.js';
import type { Kernel, Threads } from '../../Threads.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { COMPARE_TO_REFERENCE, MEASURE_LIBRARIES, TRANSPOSE_BLOCK, type Transposition } from './tmmKernels.js';

/** Raised by any change to the factors, so that stored ones are not used. */
const TMM_VERSION = 1;
const SAMPLES_PER_BATCH = 32;

export interface Machinery {
  store: Store;
  threads: Threads;
}

export interface Library {
  /** The sample's sum over all rows of the dataset. */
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
  const Values = wideBlocks > 0 ? Float64Array : Float32Array;
  const columns = new Values(sharedBuffer(samples.length * rowCount * Values.BYTES_PER_ELEMENT) as ArrayBuffer);
  const common = { sampleCount, samples: Int32Array.from(samples), columns };
  async function* transpositions(): AsyncGenerator<Transposition> {
    let position = 0;
    for await (const block of streamBlocks(store.pool, dataset)) {
      yield { ...common, block, firstRow: position++ * dataset.rowsPerBlock };
    }
  }
  await threads.map(TRANSPOSE_BLOCK, transpositions());
  return samples.map((_, column) => columns.subarray(column * rowCount, (column + 1) * rowCount));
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
  { store, threads }: Machinery,
  dataset: Dataset,
  { samples, training }: { samples: number[]; training: readonly number[] },
): Promise<number[]> {
  const key = { datasetId: dataset.id, key: digestOf([TMM_VERSION, samples, training]) };
  const stored = await store.db.tmmFactors.findUnique({ where: { datasetId_key: key } });
  if (stored) return fromJson(stored.factors);
  const columns = await readColumns({ store, threads }, dataset, samples);
  const factors = [...(await tmmFactors(columns, training, stepsOn(threads)))];
  await store.pool.query(
    `INSERT INTO "TmmFactors" ("datasetId", key, factors)
     SELECT id, $2, $3 FROM "Dataset" WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING`,
    [key.datasetId, key.key, JSON.stringify(factors)],
  );
  return factors;
}

/** The library of each column of a matrix of counts. */
export async function librarySizes(
  machinery: Machinery,
  dataset: Dataset,
  { samples, normalization }: MatrixPlan,
  training: readonly number[],
): Promise<Library[]> {
  const all = await machinery.store.db.sample.findMany({
    where: { datasetId: dataset.id },
    orderBy: { position: 'asc' },
  });
  const factors = normalization === 'TMM' ? await storedFactors(machinery, dataset, { samples, training }) : null;
  return samples.map((sample, column) => ({ size: all[sample].total, tmmFactor: factors?.[column] ?? null }));
}

import { chunks } from '../../collections.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { type TmmComparison, tmmFactors } from '../../methods/normalization/tmmFactors.js';
import { digestOf } from '../../store/digestOf.js';
import { type StoredValues, streamRows } from '../../store/matrixBlocks.js';
import { fromJson, type Store } from '../../store/Store.js';
import type { Threads } from '../../Threads.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { COMPARE_TO_REFERENCE } from './tmmKernel.js';

/** Raised by any change to the factors, so that stored ones are not used. */
const TMM_VERSION = 1;
const SAMPLES_PER_BATCH = 32;
/** Columns are filled this many rows at a time, because one value for each would miss the cache every time. */
const ROWS_PER_TILE = 32;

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
async function readColumns(store: Store, dataset: Dataset, samples: number[]): Promise<ArrayLike<number>[]> {
  const wideBlocks = await store.db.matrixBlock.count({ where: { datasetId: dataset.id, bytesPerValue: 8 } });
  const columns = samples.map(() => new (wideBlocks > 0 ? Float64Array : Float32Array)(dataset.rowCount));
  const tile: StoredValues[] = [];
  let filled = 0;
  for await (const values of streamRows(store.pool, dataset)) {
    if (tile.push(values) < Math.min(ROWS_PER_TILE, dataset.rowCount - filled)) continue;
    for (let column = 0; column < samples.length; column++) {
      const [counts, sample] = [columns[column], samples[column]];
      for (let row = 0; row < tile.length; row++) counts[filled + row] = tile[row][sample];
    }
    filled += tile.splice(0).length;
  }
  return columns;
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
  const compare = async ({ reference, samples: all }: TmmComparison): Promise<number[]> => {
    const batches = chunks(all, SAMPLES_PER_BATCH).map((some) => ({ reference, samples: some }));
    return (await threads.map(COMPARE_TO_REFERENCE, batches)).flat();
  };
  const factors = [...(await tmmFactors(await readColumns(store, dataset, samples), training, compare))];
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

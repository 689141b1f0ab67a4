import { chunks } from '../../collections.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { type TmmComparison, tmmFactors } from '../../methods/normalization/tmmFactors.js';
import { streamRows } from '../../store/matrixBlocks.js';
import type { Store } from '../../store/Store.js';
import type { Threads } from '../../Threads.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { COMPARE_TO_REFERENCE } from './tmmKernel.js';

const SAMPLES_PER_BATCH = 32;
/** Columns are filled this many rows at a time, because one value for each would miss the cache every time. */
const ROWS_PER_TILE = 32;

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
  const tile: Float64Array[] = [];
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

/** The library of each column of a matrix of counts. Only the training columns choose TMM's reference and scale. */
export async function librarySizes(
  { store, threads }: { store: Store; threads: Threads },
  dataset: Dataset,
  plan: MatrixPlan,
  training: readonly number[],
): Promise<Library[]> {
  const samples = await store.db.sample.findMany({ where: { datasetId: dataset.id }, orderBy: { position: 'asc' } });
  const columns = plan.normalization === 'TMM' ? await readColumns(store, dataset, plan.samples) : null;
  const compare = async ({ reference, samples: all }: TmmComparison): Promise<number[]> => {
    const batches = chunks(all, SAMPLES_PER_BATCH).map((some) => ({ reference, samples: some }));
    return (await threads.map(COMPARE_TO_REFERENCE, batches)).flat();
  };
  const factors = columns && (await tmmFactors(columns, training, compare));
  return plan.samples.map((sample, column) => ({ size: samples[sample].total, tmmFactor: factors?.[column] ?? null }));
}

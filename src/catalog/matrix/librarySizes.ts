import type { Dataset } from '../../generated/prisma/client.js';
import { tmmFactors } from '../../methods/normalization/tmmFactors.js';
import { streamRows } from '../../store/matrixBlocks.js';
import type { Store } from '../../store/Store.js';
import type { MatrixPlan } from './MatrixPlan.js';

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
  let row = 0;
  for await (const values of streamRows(store.pool, dataset)) {
    for (let column = 0; column < samples.length; column++) columns[column][row] = values[samples[column]];
    row++;
  }
  return columns;
}

/** The library of each column of a matrix of counts. Only the training columns choose TMM's reference and scale. */
export async function librarySizes(
  store: Store,
  dataset: Dataset,
  plan: MatrixPlan,
  training: readonly number[],
): Promise<Library[]> {
  const samples = await store.db.sample.findMany({ where: { datasetId: dataset.id }, orderBy: { position: 'asc' } });
  const columns = plan.normalization === 'TMM' ? await readColumns(store, dataset, plan.samples) : null;
  const factors = columns && tmmFactors(columns.length, (column) => columns[column], training);
  return plan.samples.map((sample, column) => ({ size: samples[sample].total, tmmFactor: factors?.[column] ?? null }));
}

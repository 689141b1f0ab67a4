import { geneValues, type GeneValues } from '../catalog/genes/geneExpression.js';
import type { Dataset } from '../generated/prisma/client.js';
import { readLabelledRows } from '../store/matrixBlocks.js';
import { sql } from '../store/pagedList.js';
import type { Context } from './Context.js';

/** The values of the gene whose rows have these labels. */
export async function readGeneValues(
  { batches, db }: Context,
  dataset: Dataset,
  labels: string[],
): Promise<GeneValues> {
  const [samples, stored] = await Promise.all([
    batches.rows('Sample', { datasetId: dataset.id }, sql`position`),
    batches.load('gene rows', { id: dataset.id, labels }, async (keys) => {
      const all = await readLabelledRows(
        db,
        keys.map(({ id }) => id),
        keys.flatMap((key) => key.labels),
      );
      return keys.map((key) =>
        all.filter(({ datasetId, label }) => datasetId === key.id && key.labels.includes(label)),
      );
    }),
  ]);
  return geneValues(dataset, samples, stored);
}

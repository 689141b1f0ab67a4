import { sum } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed, quote } from '../../base/wording.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { LoadedForest, TrainedRow } from './loadForest.js';

export const LEAST_COVERAGE = 0.9;
export const ACROSS_PLATFORMS = 'To cross platforms, grow a forest for this dataset with `trainedOn`.';

export type RowKey = number | string;

/** Datasets meet through their genes, or through their labels if the forest knows no genes. */
export const keyOfTrained = ({ geneId, labels }: TrainedRow): RowKey => geneId ?? labels[0];
export const keyOfRow = ({ gene, label }: { gene: { id: number } | null; label: string }): RowKey => gene?.id ?? label;

/** Refuses a dataset that lacks too much of what the forest relies on. */
export function requireCoverage(
  { used, features }: LoadedForest,
  rows: readonly Parameters<typeof keyOfRow>[0][],
  dataset: Dataset,
): { missing: TrainedRow[]; importance: number } {
  const keys = new Set(rows.map(keyOfRow));
  const isMissing = (row: TrainedRow): boolean => !keys.has(keyOfTrained(row));
  const lost = features.filter((feature) => feature.rows.some(isMissing)).sort((a, b) => b.impurity - a.impurity);
  const missing = [...new Set(lost.flatMap((feature) => feature.rows.filter(isMissing)))];
  const importance = Math.max(0, 1 - sum(lost.map(({ impurity }) => impurity)));
  requireInput(
    importance >= LEAST_COVERAGE,
    `${quote(dataset.name)} lacks ${missing.length} of the ${counted(used.length, 'gene')} that the forest splits on, ` +
      `with ${Math.round(100 * (1 - importance))}% of its importance: ` +
      `${listed(
        missing.map(({ labels }) => labels[0]),
        5,
      )}. ${ACROSS_PLATFORMS}`,
  );
  return { missing, importance };
}

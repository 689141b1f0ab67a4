// What threads do for a forest.
import { indexes } from '../../base/collections.js';
import { type RowBatch, rowKernel, type Sifted, siftRows } from '../../catalog/matrix/RowBatch.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { impurityImportance } from '../../methods/explanation/impurityImportance.js';
import type { ForestImportance } from '../../methods/explanation/poolImportance.js';
import { createExplainer } from '../../methods/explanation/treeShap.js';
import type { BinnedGenes } from '../../methods/forest/BinnedGenes.js';
import { createBinner } from '../../methods/forest/createBinner.js';
import type { ForestRecipe, Tree } from '../../methods/forest/Forest.js';
import { growTrees } from '../../methods/forest/growTrees.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { trainForest } from '../../methods/forest/trainForest.js';
import { eliminateGenes } from '../../methods/panel/eliminateGenes.js';

export { eliminateGenes };

export interface Binning {
  bins: BinnedGenes;
  /** One number on shared memory. How many rows a batch keeps is known only on its thread, so it takes slots there. */
  takenSlots: Int32Array;
}

/** Gives the slot of each row that is kept. */
export function binRows({ batch, bins, takenSlots }: Binning & { batch: RowBatch }): Sifted<number[]> {
  return siftRows(batch, (kept) => {
    const binGene = createBinner(bins, batch.training);
    const first = Atomics.add(takenSlots, 0, kept.rows);
    for (let row = 0; row < kept.rows; row++) binGene(first + row, rowOf(kept, row));
    return indexes(kept.rows).map((row) => first + row);
  });
}

export function growPart({
  bins,
  data,
  ...options
}: ForestRecipe & { bins: BinnedGenes; from: number; to: number }): Tree[] {
  return growTrees(bins, data, options);
}

/** Copying a small forest between threads takes longer than growing it, so one that is not kept predicts where it grew. */
export function growAndPredict(input: { bins: BinnedGenes; recipes: ForestRecipe[]; test: number[] }): DenseMatrix[] {
  const { bins, recipes, test } = input;
  return recipes.map(({ data, ...options }) => predictProbabilities(trainForest(bins, data, options), bins, test));
}

/** Grows a forest that is not kept, and measures how much it relies on each gene over the samples in these columns. */
export function growAndWeigh(input: ForestRecipe & { bins: BinnedGenes; columns: number[] }): ForestImportance {
  const { bins, data, settings, seed, columns } = input;
  const forest = trainForest(bins, data, { settings, seed });
  const explainer = createExplainer(forest);
  const { genes } = explainer;
  const shap = new Float64Array(genes.length * forest.classCount);
  for (const column of columns) {
    const values = explainer.explain((gene) => bins.bins[gene * bins.sampleCount + column]);
    for (let cell = 0; cell < shap.length; cell++) shap[cell] += Math.abs(values[cell]) / columns.length;
  }
  const impurities = impurityImportance(forest, settings.criterion);
  return { genes, shap, impurity: genes.map((gene) => impurities.get(gene) ?? 0) };
}

export const BIN_ROWS = rowKernel<Binning, number[]>(import.meta.url, binRows);
export const GROW_PART = { module: import.meta.url, compute: growPart };
export const GROW_AND_PREDICT = { module: import.meta.url, compute: growAndPredict };
export const GROW_AND_WEIGH = { module: import.meta.url, compute: growAndWeigh };
export const ELIMINATE = { module: import.meta.url, compute: eliminateGenes };

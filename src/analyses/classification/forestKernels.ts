// What threads do for a forest.
import { type RowBatch, rowKernel, type Sifted, siftRows } from '../../catalog/matrix/RowBatch.js';
import { indexes } from '../../collections.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { createExplainer } from '../../methods/explanation/treeShap.js';
import type { BinnedGenes } from '../../methods/forest/BinnedGenes.js';
import { createBinner } from '../../methods/forest/createBinner.js';
import type { Forest, ForestRecipe, Tree } from '../../methods/forest/Forest.js';
import { growTrees } from '../../methods/forest/growTrees.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { trainForest } from '../../methods/forest/trainForest.js';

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

/** Genes × classes: the absolute SHAP values summed over samples, each given by its genes' bins. */
export function sumShapValues({ forest, samples }: { forest: Forest; samples: Uint8Array[] }): Float64Array {
  const explainer = createExplainer(forest);
  const sums = new Float64Array(explainer.genes.length * forest.classCount);
  for (const bins of samples)
    explainer.explain((gene) => bins[gene]).forEach((value, cell) => (sums[cell] += Math.abs(value)));
  return sums;
}

export const BIN_ROWS = rowKernel<Binning, number[]>(import.meta.url, binRows);
export const GROW_PART = { module: import.meta.url, compute: growPart };
export const GROW_AND_PREDICT = { module: import.meta.url, compute: growAndPredict };
export const SUM_SHAP_VALUES = { module: import.meta.url, compute: sumShapValues };

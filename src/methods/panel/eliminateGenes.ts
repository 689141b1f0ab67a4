import { mostProbableClasses } from '../classification/mostProbableClasses.js';
import { clearestFirst } from '../explanation/clearestFirst.js';
import { impurityImportance } from '../explanation/impurityImportance.js';
import type { BinnedGenes } from '../forest/BinnedGenes.js';
import type { ForestRecipe } from '../forest/Forest.js';
import { predictProbabilities } from '../forest/predictProbabilities.js';
import { trainForest } from '../forest/trainForest.js';
import { deriveSeed } from '../Random.js';

export interface EliminationInput extends ForestRecipe {
  bins: BinnedGenes;
  /** How many genes are left at each step, descending. The first is the number of all. */
  sizes: readonly number[];
  /** Samples that are not among the training samples. */
  test: readonly number[];
}

export interface Elimination {
  /** The longer a gene lasted, the earlier it stands: those left at a size are the first so many. */
  order: number[];
  /** For each size, the test samples that its forest got right. */
  hits: number[];
}

/**
 * Recursive elimination (Díaz-Uriarte and Alvarez de Andrés 2006): grows a forest, drops the genes that it relies on
 * least, and grows another. A forest leaves most genes unused and finds many equally good, so clarity breaks ties.
 */
export function eliminateGenes({ bins, data, settings, seed, sizes, test }: EliminationInput): Elimination {
  const byClarity = clearestFirst(bins, data);
  const order = [...byClarity];
  let genes = byClarity;
  const hits = sizes.map((size, step) => {
    const left = new Set(order.slice(0, size));
    genes = genes.filter((gene) => left.has(gene));
    // With the usual share of a few genes, a node would have no choice, and every gene would seem as useful.
    const maxFeatures = Math.max(settings.maxFeatures, Math.ceil(Math.sqrt(size)) / size);
    const forest = trainForest(
      bins,
      { ...data, genes, tiesInOrder: true },
      { settings: { ...settings, maxFeatures }, seed: deriveSeed(seed, 'elimination', step) },
    );
    const importance = impurityImportance(forest, settings.criterion);
    const used = genes.filter((gene) => importance.has(gene));
    used.sort((first, second) => importance.get(second)! - importance.get(first)!);
    [...used, ...genes.filter((gene) => !importance.has(gene))].forEach((gene, place) => (order[place] = gene));
    const predicted = mostProbableClasses(predictProbabilities(forest, bins, test));
    return predicted.filter((label, index) => label === data.classOf[test[index]]).length;
  });
  return { order, hits };
}

import type { BinnedGenes } from './BinnedGenes.js';
import type { Forest, TrainingData } from './Forest.js';
import { type GrowingOptions, growTrees } from './growTrees.js';

/** A whole random forest classifier (Breiman 2001), grown on this thread. */
export function trainForest(
  binned: BinnedGenes,
  data: TrainingData,
  options: Omit<GrowingOptions, 'from' | 'to'>,
): Forest {
  const trees = growTrees(binned, data, { ...options, from: 0, to: options.settings.trees });
  return { classCount: data.classCount, trees };
}

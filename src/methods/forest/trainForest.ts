import { deriveSeed } from '../Random.js';
import type { BinnedGenes } from './binGenes.js';
import type { Forest, TrainingData } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import { growTree } from './growTree.js';

/** A random forest classifier (Breiman 2001). Each tree has its own stream, so it depends on no other tree. */
export function trainForest(
  binned: BinnedGenes,
  data: TrainingData,
  { settings, seed, onProgress }: { settings: ForestSettings; seed: number; onProgress?: (fraction: number) => void },
): Forest {
  const trees = Array.from({ length: settings.trees }, (_, index) => {
    const tree = growTree(binned, data, { settings, seed: deriveSeed(seed, 'tree', index) });
    onProgress?.((index + 1) / settings.trees);
    return tree;
  });
  return { classCount: data.classCount, trees };
}

import { type Forest, LEAF, type Tree } from '../forest/Forest.js';
import type { ForestSettings } from '../forest/ForestSettings.js';

type Criterion = ForestSettings['criterion'];

/**
 * Each gene's mean decrease in impurity (Breiman et al. 1984), scaled as scikit-learn's `feature_importances_`: to a
 * sum of 1 within each tree, and again over the forest. Genes that lower no impurity are absent.
 */
export function impurityImportance({ trees, classCount }: Forest, criterion: Criterion): Map<number, number> {
  const importance = new Map<number, number>();
  let usefulTrees = 0;
  for (const tree of trees) {
    const decreases = Array.from(tree.gene, (gene, node) =>
      gene === LEAF ? 0 : impurityDecrease(tree, node, { classCount, criterion }),
    );
    const total = decreases.reduce((sum, decrease) => sum + decrease, 0);
    if (total > 0) usefulTrees++;
    tree.gene.forEach((gene, node) => {
      if (decreases[node] > 0) importance.set(gene, (importance.get(gene) ?? 0) + decreases[node] / total);
    });
  }
  for (const [gene, sum] of importance) importance.set(gene, sum / usefulTrees);
  return importance;
}

/** Computed as the children's divergence from their parent, which is exactly 0 for a split that changes no share. */
function impurityDecrease(
  { left, right, weight, probabilities }: Tree,
  node: number,
  { classCount, criterion }: { classCount: number; criterion: Criterion },
): number {
  let decrease = 0;
  for (const child of [left[node], right[node]]) {
    for (let label = 0; label < classCount; label++) {
      const before = probabilities[node * classCount + label];
      const after = probabilities[child * classCount + label];
      if (criterion === 'GINI') decrease += weight[child] * (after - before) ** 2;
      else if (after > 0) decrease += weight[child] * after * Math.log(after / before);
    }
  }
  return decrease;
}

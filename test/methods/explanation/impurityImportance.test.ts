import fc from 'fast-check';
import { impurityImportance } from '../../../src/methods/explanation/impurityImportance.js';
import { LEAF } from '../../../src/methods/forest/Forest.js';
import { randomForests } from './randomForests.js';

const GENES = [1, 4, 6, 9];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const normalize = (values) => values.map((value) => (sum(values) > 1e-9 ? value / sum(values) : 0));

/** The definition of scikit-learn's `feature_importances_`. */
function naive({ trees, classCount }, criterion) {
  const byTree = trees.map(({ gene, left, right, weight, probabilities }) => {
    const impurity = (node) => {
      const shares = probabilities.slice(node * classCount, (node + 1) * classCount).filter((share) => share > 0);
      return weight[node] * sum(shares.map((share) => share * (criterion === 'GINI' ? 1 - share : -Math.log2(share))));
    };
    const decrease = (node) => impurity(node) - impurity(left[node]) - impurity(right[node]);
    return normalize(
      GENES.map((wanted) => sum([...gene.keys()].filter((node) => gene[node] === wanted).map(decrease))),
    );
  });
  return normalize(GENES.map((_, index) => sum(byTree.map((shares) => shares[index]))));
}

test('equals the differences of weighted impurities', () => {
  fc.assert(
    fc.property(randomForests(GENES, 40), ({ forest, criterion }) => {
      const importance = impurityImportance(forest, criterion);
      expect(GENES.map((gene) => importance.get(gene) ?? 0)).toEqual(
        naive(forest, criterion).map((share) => expect.closeTo(share, 12)),
      );
    }),
    { seed: 6, numRuns: 60 },
  );
});

test('a tree whose split changes nothing has no say', () => {
  const stump = (gene, leaves) => ({
    gene: Int32Array.of(gene, LEAF, LEAF),
    left: Int32Array.of(1, 0, 0),
    right: Int32Array.of(2, 0, 0),
    weight: Int32Array.of(4, 2, 2),
    probabilities: Float64Array.of(0.5, 0.5, ...leaves),
  });
  const trees = [stump(3, [0.5, 0.5, 0.5, 0.5]), stump(8, [1, 0, 0, 1])];
  expect([...impurityImportance({ trees, classCount: 2 }, 'ENTROPY')]).toEqual([[8, 1]]);
});

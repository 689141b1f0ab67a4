import fc from 'fast-check';
import { createExplainer } from '../../../src/methods/explanation/treeShap.js';
import { LEAF } from '../../../src/methods/forest/Forest.js';
import { predictProbabilities } from '../../../src/methods/forest/predictProbabilities.js';
import { randomForests } from './randomForests.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
const subsetsOf = (items) => items.reduce((sets, item) => sets.flatMap((set) => [set, [...set, item]]), [[]]);

/** Algorithm 1 of Lundberg et al. 2020. */
function expectation({ forest: { trees, classCount }, binOfGene }, known, label) {
  function descend(tree, node) {
    const [gene, left, right] = [tree.gene[node], tree.left[node], tree.right[node]];
    if (gene === LEAF) return tree.probabilities[node * classCount + label];
    if (known.includes(gene)) return descend(tree, binOfGene(gene) <= tree.threshold[node] ? left : right);
    return (descend(tree, left) * tree.weight[left] + descend(tree, right) * tree.weight[right]) / tree.weight[node];
  }
  return sum(trees.map((tree) => descend(tree, 0))) / trees.length;
}

function shapleyValue(input, genes, gene, label) {
  return sum(
    subsetsOf(genes.filter((other) => other !== gene)).map((known) => {
      const orders = factorial(known.length) * factorial(genes.length - known.length - 1);
      const gain = expectation(input, [...known, gene], label) - expectation(input, known, label);
      return (gain * orders) / factorial(genes.length);
    }),
  );
}

test('equals Shapley values over all subsets, with genes repeated along paths', () => {
  fc.assert(
    fc.property(randomForests([11, 2, 7, 3, 5], 40), (input) => {
      const { genes, baseValues, explain } = createExplainer(input.forest);
      const labels = [...baseValues.keys()];
      const isUsed = (gene) => input.forest.trees.some((tree) => tree.gene.includes(gene));
      expect(genes).toEqual([2, 3, 5, 7, 11].filter(isUsed));
      expect([...baseValues]).toEqual(labels.map((label) => expect.closeTo(expectation(input, [], label), 13)));
      expect([...explain(input.binOfGene)]).toEqual(
        genes.flatMap((gene) => labels.map((label) => expect.closeTo(shapleyValue(input, genes, gene, label), 13))),
      );
    }),
    { seed: 4, numRuns: 40 },
  );
});

test('sums to the prediction in deep trees, whatever was explained before', () => {
  fc.assert(
    fc.property(randomForests([...Array(40).keys()], 200), ({ forest, binned, binOfGene }) => {
      const { genes, baseValues, explain } = createExplainer(forest);
      const values = explain(binOfGene);
      predictProbabilities(forest, binned, [200]).values.forEach((probability, label) => {
        const total = sum(genes.map((_, row) => values[row * forest.classCount + label]));
        expect(baseValues[label] + total).toBeCloseTo(probability, 13);
      });
      explain(() => 0);
      expect(explain(binOfGene)).toEqual(values);
    }),
    { seed: 5, numRuns: 12 },
  );
});

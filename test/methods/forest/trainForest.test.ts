import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { binGenes } from '../../support/binGenes.js';
import { LEAF } from '../../../src/methods/forest/Forest.js';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { predictProbabilities } from '../../../src/methods/forest/predictProbabilities.js';
import { trainForest } from '../../../src/methods/forest/trainForest.js';

const reference = JSON.parse(readFileSync(new URL('../../fixtures/forest/scikit-learn.json', import.meta.url), 'utf8'));
const range = (length) => [...Array(length).keys()];
const ONE_FULL_TREE = { trees: 1, minSamplesSplit: 2, minSamplesLeaf: 1, maxFeatures: 1, bootstrap: false };

/** Trains on the first samples, one for each entry of `classOf`. */
function train(rows, classOf, settings, { seed = 1, genes = range(rows.length), onProgress = undefined } = {}) {
  const samples = range(classOf.length);
  const binned = binGenes(matrixFromRows(rows), samples);
  const data = { genes, samples, classOf, classCount: Math.max(...classOf) + 1 };
  const forest = trainForest(binned, data, { settings: { ...PUBLISHED_FOREST, ...settings }, seed, onProgress });
  return {
    binned,
    trees: forest.trees,
    predict: (columns) => [...predictProbabilities(forest, binned, columns).values],
  };
}

describe('trainForest', () => {
  it.each(reference.trees)('grows the tree that scikit-learn grows with $settings', ({ settings, ...expected }) => {
    const [tree] = train(reference.values, reference.classes, {
      ...ONE_FULL_TREE,
      criterion: settings.criterion.toUpperCase(),
      maxDepth: settings.max_depth,
      minSamplesSplit: settings.min_samples_split,
      minSamplesLeaf: settings.min_samples_leaf,
    }).trees;
    expect({ gene: [...tree.gene], weight: [...tree.weight], probabilities: [...tree.probabilities] }).toEqual(
      expected,
    );
  });

  it.each([
    ['a dozen samples', [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 9, 9.1, 9.2]],
    ['tied zeros', [...Array(400).fill(0), 9, 9.1, 9.2, 9.3, 9.4, 9.5]],
    ['more samples than bins', range(1000).map((index) => (index < 333 ? 0 : 9) + index / 1000)],
  ])('cuts the gap between two classes near its middle, with %s', (_, training) => {
    const classOf = training.map((value) => +(value > 5));
    const { predict } = train([[...training, 4.2, 5.3]], classOf, ONE_FULL_TREE);
    expect(predict([training.length, training.length + 1])).toEqual([1, 0, 0, 1]);
  });

  it('splits on genes that vary only between the thresholds of the screen', () => {
    const classOf = range(300).map((sample) => +(sample === 0));
    const rows = [...Array(20).fill(Array(300).fill(7)), range(300).map((sample) => +(sample > 0))];
    expect([...train(rows, classOf, ONE_FULL_TREE).trees[0].weight]).toEqual([300, 1, 299]);
  });

  it('draws past constant genes', () => {
    const rows = [...Array(20).fill([7, 7, 7, 7]), [1, 2, 8, 9]];
    const { trees } = train(rows, [0, 0, 1, 1], { ...ONE_FULL_TREE, trees: 5, maxFeatures: 0.01 });
    expect(trees.map(({ gene }) => gene[0])).toEqual([20, 20, 20, 20, 20]);
  });

  it('predicts the class shares when no gene varies', () => {
    expect(train([[7, 7, 7, 7]], [0, 1, 1, 1], ONE_FULL_TREE).predict([0])).toEqual([0.25, 0.75]);
  });

  it('draws from the given genes, and from no others', () => {
    const { trees } = train(reference.values, reference.classes, { trees: 20 }, { genes: [1, 4] });
    expect(new Set(trees.map(({ gene }) => gene[0]))).toEqual(new Set([1, 4]));
  });

  it('makes each tree depend on the seed and its own index alone', () => {
    const grow = (trees, seed) => train(reference.values, reference.classes, { trees }, { seed }).trees;
    const [first, second] = grow(3, 1);
    expect(grow(2, 1)).toEqual([first, second]);
    expect(second).not.toEqual(first);
    expect(grow(1, 2)).not.toEqual([first]);
  });

  it('reports progress as trees are finished', () => {
    const fractions = [];
    train(
      reference.values,
      reference.classes,
      { trees: 60, maxDepth: 1 },
      { onProgress: (fraction) => fractions.push(fraction) },
    );
    expect(fractions).toEqual([1 / 3, 2 / 3, 1]);
  });

  it('respects the limits with bootstrap weights, and predicts the mean of the leaves reached', () => {
    const anySettings = fc.record({
      trees: fc.integer({ min: 1, max: 3 }),
      maxDepth: fc.integer({ min: 1, max: 6 }),
      minSamplesLeaf: fc.integer({ min: 1, max: 4 }),
    });
    fc.assert(
      fc.property(anySettings, fc.nat(), fc.nat(59), (settings, seed, sample) => {
        const { binned, trees, predict } = train(reference.values, reference.classes, settings, { seed });
        const expected = [0, 0, 0];
        for (const { gene, threshold, left, right, weight, probabilities } of trees) {
          expect(weight[0]).toBe(60);
          let node = 0;
          for (let depth = 0; gene[node] !== LEAF; depth++) {
            expect(depth).toBeLessThan(settings.maxDepth);
            expect(weight[left[node]] + weight[right[node]]).toBe(weight[node]);
            node = (binned.bins[gene[node] * 60 + sample] <= threshold[node] ? left : right)[node];
          }
          expect(weight[node]).toBeGreaterThanOrEqual(settings.minSamplesLeaf);
          for (const label of range(3)) expected[label] += probabilities[node * 3 + label] / trees.length;
        }
        expect(predict([sample])).toEqual(expected.map((share) => expect.closeTo(share, 12)));
      }),
      { seed: 1, numRuns: 20 },
    );
  });
});

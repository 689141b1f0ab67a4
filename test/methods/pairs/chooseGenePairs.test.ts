import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { rankWithinColumns } from '../../../src/methods/normalization/rankWithinColumns.js';
import { chooseGenePairs, comparePair } from '../../../src/methods/pairs/chooseGenePairs.js';
import { shareAmongGenes } from '../../../src/methods/pairs/shareAmongGenes.js';
import { Random } from '../../../src/methods/Random.js';
import { range } from '../statistics/expectations.js';

const classOf = range(40).map((sample) => sample % 2);
const labels = { samples: range(30), classOf, classCount: 2 };

/** Genes 0 and 1 change places by a wide margin, and genes 2 and 3 by a hair. */
function ranksOf(change = (value) => value) {
  const random = new Random(1);
  const planted = [(label) => 1 + 8 * label, (label) => 9 - 8 * label, (label) => 4.99 + 0.02 * label, () => 5];
  const rows = range(300).map((gene) =>
    Float64Array.from(classOf, (label, sample) =>
      change(planted[gene]?.(label) ?? gene / 30 + random.normal(), sample),
    ),
  );
  rankWithinColumns(rows);
  return matrixFromRows(rows);
}

test('pairs are ordered by a wide margin in both classes, and no gene is in more than four', () => {
  const pairs = chooseGenePairs(ranksOf(), labels);
  for (const [first, second] of pairs.slice(0, 7)) expect(first === 1 || second === 0).toBe(true);
  expect(pairs).not.toContainEqual([3, 2]);
  expect(Math.max(...range(300).map((gene) => pairs.filter((pair) => pair.includes(gene)).length))).toBe(4);
});

test('samples outside the training set have no part in the choice', () => {
  const spoiled = ranksOf((value, sample) => (sample < 30 ? value : -value));
  expect(chooseGenePairs(spoiled, labels)).toEqual(chooseGenePairs(ranksOf(), labels));
});

test('two genes make one pair, unless their order is the same in both classes', () => {
  const pairsOf = (first) => chooseGenePairs(matrixFromRows([first, first.map((rank) => 1 - rank)]), labels);
  expect(pairsOf(classOf.map((label) => 0.25 + label / 2))).toEqual([[1, 0]]);
  expect(pairsOf(classOf.map(() => 0.25))).toEqual([]);
});

test('a comparison is missing where either value is', () => {
  expect([...comparePair(Float64Array.of(3, 1, 2, NaN), Float64Array.of(1, 3, 2, 0))]).toEqual([1, -1, 0, NaN]);
});

test('a gene gets half of each of its pairs’ credits', () => {
  const pairs = [
    [7, 8],
    [7, 9],
  ];
  expect(Object.fromEntries(shareAmongGenes(pairs, [2, -4, 6, 8]))).toEqual({ 7: [4, 2], 8: [1, -2], 9: [3, 4] });
});

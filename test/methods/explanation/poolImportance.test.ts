import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { clearestFirst } from '../../../src/methods/explanation/clearestFirst.js';
import { isSettled, poolImportance } from '../../../src/methods/explanation/poolImportance.js';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { trainForest } from '../../../src/methods/forest/trainForest.js';
import { Random } from '../../../src/methods/Random.js';
import { binGenes } from '../../support/binGenes.js';
import { range } from '../statistics/expectations.js';

const forestOf = (shapByGene) => ({
  genes: Object.keys(shapByGene).map(Number),
  impurity: Object.values(shapByGene).map(() => 0.5),
  shap: Float64Array.from(Object.values(shapByGene).flatMap((shap) => [shap / 2, shap / 2])),
});

test('a gene counts as 0 in a forest that lacks it, and one that varies has a wide range of places', () => {
  expect(poolImportance([forestOf({ 7: 10, 8: 8 }), forestOf({ 7: 10, 9: 2 })], 2)).toEqual([
    { gene: 7, shap: 10, shapByClass: [5, 5], impurity: 0.5, bestRank: 1, worstRank: 1 },
    { gene: 8, shap: 4, shapByClass: [2, 2], impurity: 0.25, bestRank: 1, worstRank: 3 },
    { gene: 9, shap: 1, shapByClass: [0.5, 0.5], impurity: 0.25, bestRank: 3, worstRank: 3 },
  ]);
});

test('importance is settled when both halves name the same genes', () => {
  const [one, other] = [forestOf({ 1: 3, 2: 1 }), forestOf({ 1: 3, 3: 1 })];
  expect([isSettled([one, other, other, one], 2), isSettled([one, other, one, other], 2)]).toEqual([true, false]);
});

test.each([5, 200])('of %i genes that all separate the classes, trees take the clearest', (geneCount) => {
  const random = new Random(1);
  const samples = range(16);
  const classOf = samples.map((sample) => sample % 2);
  const rows = range(geneCount).map((gene) => classOf.map((label) => label * (gene === 3 ? 9 : 2) + random.uniform()));
  const binned = binGenes(matrixFromRows(rows), samples);
  const data = { genes: range(geneCount), samples, classOf, classCount: 2 };
  const rootsOf = (own) => {
    const settings = { ...PUBLISHED_FOREST, maxFeatures: 1, minSamplesSplit: 2, minSamplesLeaf: 1 };
    return new Set(trainForest(binned, own, { settings, seed: 1 }).trees.map(({ gene }) => gene[0]));
  };
  expect(rootsOf(data).size).toBeGreaterThan(4);
  expect(rootsOf({ ...data, genes: clearestFirst(binned, data), tiesInOrder: true })).toEqual(new Set([3]));
});

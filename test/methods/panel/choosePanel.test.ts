import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { choosePanel, panelSizes } from '../../../src/methods/panel/choosePanel.js';
import { describePanelGenes } from '../../../src/methods/panel/describePanelGenes.js';
import { eliminateGenes } from '../../../src/methods/panel/eliminateGenes.js';
import { Random } from '../../../src/methods/Random.js';
import { binGenes } from '../../support/binGenes.js';
import { range } from '../statistics/expectations.js';

const settings = { ...PUBLISHED_FOREST, trees: 25, minSamplesSplit: 2, minSamplesLeaf: 1 };
const options = { settings, seed: 1, maxGenes: 30, eliminate: async (inputs) => inputs.map(eliminateGenes) };

/** 300 genes of noise in 60 samples, to which `signal` is added. */
function study(classCount, signal, seed = 1) {
  const random = new Random(seed);
  const samples = range(60);
  const classOf = samples.map((sample) => sample % classCount);
  const rows = range(300).map((gene) => classOf.map((label) => random.normal() + signal(gene, label)));
  const data = { genes: range(300), samples, classOf, subjectOf: samples, classCount };
  return { rows, data, bins: binGenes(matrixFromRows(rows), samples) };
}

test('a panel has at most the genes that there are, and at most those that are allowed', () => {
  expect([panelSizes(1, 30), panelSizes(5, 30), panelSizes(900, 10)]).toEqual([[1], [2, 3, 4, 5], [2, 3, 4, 6, 8, 10]]);
});

test('the one marker of a class outlasts 50 markers of another', async () => {
  const { bins, data } = study(3, (gene, label) =>
    gene < 50 && label === 0 ? 12 : gene === 200 && label === 1 ? 8 : 0,
  );
  const { order, size, foldOrders } = await choosePanel(bins, data, options);
  expect(size).toBeLessThanOrEqual(4);
  for (const own of [order, ...foldOrders]) expect(own.slice(0, size)).toContain(200);
  expect(order.slice(0, size).some((gene) => gene < 50)).toBe(true);
});

test('in noise, the accuracy that sizes are chosen by stays at chance', async () => {
  const accuracies = [];
  for (const seed of [1, 2, 3]) {
    const { bins, data } = study(2, () => 0, seed);
    accuracies.push(...(await choosePanel(bins, data, options)).curve.map(({ accuracy }) => accuracy));
  }
  // Three standard errors of a share of 0.5 among 180 samples.
  expect(Math.abs(accuracies.reduce((a, b) => a + b) / accuracies.length - 0.5)).toBeLessThan(0.11);
});

test.each([
  // The best is 54 of 60, whose standard error is √(0.9 × 0.1 / 60) = 0.0387, or 2.3 samples.
  ['within a standard error of the best', (size) => (size === 12 ? 54 : size >= 6 ? 52 : 51), 6],
  ['the most accurate, if none is near all genes', (size) => (size === 300 ? 54 : size === 8 ? 45 : 40), 8],
])('the size is %s', async (_, hitsAt, expected) => {
  const { bins, data } = study(2, () => 0);
  const eliminate = async (inputs) =>
    inputs.map(({ sizes }, index) => ({
      order: data.genes,
      hits: sizes.map((size) => (index === 1 ? hitsAt(size) : 0)),
    }));
  const { size, target } = await choosePanel(bins, data, { ...options, eliminate });
  expect([size, target]).toEqual([expected, expect.closeTo(0.9 - 0.0387, 4)]);
});

test('samples outside the training set have no part in the choice', async () => {
  const { rows, data } = study(2, (gene, label) => (gene < 20 ? label : 0));
  const samples = range(40);
  const choose = (values) => choosePanel(binGenes(matrixFromRows(values), samples), { ...data, samples }, options);
  const spoiled = rows.map((row) => row.map((value, sample) => (sample < 40 ? value : -value)));
  expect(await choose(spoiled)).toEqual(await choose(rows));
});

test('a gene’s substitutes are the others that rise with it', () => {
  const { bins, data } = study(2, (gene, label) => ([20, -20, 30, 10][gene] ?? 0) * label);
  const [rising, falling] = describePanelGenes(bins, data, [0, 1]);
  expect(rising).toMatchObject({ highestIn: 1, lowestIn: 0, substitutes: [{ gene: 2 }, { gene: 3 }] });
  // Signals of variance 100 and 225 in noise of variance 1 correlate at 150 / √(101 × 226).
  expect(rising.substitutes[0].correlation).toBeCloseTo(0.993, 2);
  expect(falling).toEqual({ highestIn: 0, lowestIn: 1, inverted: !rising.inverted, substitutes: [] });
});

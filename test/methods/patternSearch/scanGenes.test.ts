import { correlation } from '../../../src/methods/comparison/correlation.js';
import { rowOf } from '../../../src/methods/DenseMatrix.js';
import { fitProfile } from '../../../src/methods/patternSearch/fitProfile.js';
import { highestScores } from '../../../src/methods/patternSearch/highestScores.js';
import { correlateGenes, createBitCorrelator, screenGenes } from '../../../src/methods/patternSearch/scanGenes.js';
import { weighGenes } from '../../../src/methods/patternSearch/weighGenes.js';
import { Random } from '../../../src/methods/Random.js';
import { gather, moments } from '../../../src/methods/statistics/moments.js';
import { backgroundOf } from '../../support/backgroundOf.js';
import { plantBiclusters } from '../../support/plantBiclusters.js';

const SIZES = { seed: 1, rows: 41, columns: 70, count: 1, height: 12, width: 9, inverted: 0.25, missing: 0.02 };
const { matrix, truth } = plantBiclusters({ ...SIZES, pattern: 'ORDER_PRESERVING' });
const [planted] = truth;
const background = backgroundOf(matrix);
const genes = [...background.genes];

describe.each([true, false])('with inverted genes %s', (inverted) => {
  const sized = (value) => (inverted ? Math.abs(value) : value);

  test('screenGenes agrees with weighGenes, to the rounding of surprises', () => {
    const fit = fitProfile(background, planted);
    const scores = [...screenGenes(background, fit, inverted)];
    const exact = weighGenes(background, fit, { candidates: genes, inverted });
    expect(genes.filter((gene) => !Number.isNaN(scores[gene]))).toEqual([...exact.genes.toSorted()]);
    exact.genes.forEach((gene, at) => expect(Math.abs(scores[gene] - exact.evidence[at])).toBeLessThan(0.2));
  });

  test('correlateGenes agrees with Pearson’s correlation', () => {
    const valuesOf = (gene) => gather(rowOf(matrix, gene), planted.conditions);
    const profile = valuesOf(planted.genes[0]);
    expect([...correlateGenes(background, planted.conditions, profile, inverted)]).toEqual(
      genes.map(valuesOf).map((own) => (own.includes(NaN) ? NaN : expect.closeTo(sized(correlation(profile, own)), 5))),
    );
  });

  test('bits are correlated as a loop over the cells does', () => {
    const bitsOf = (gene) => {
      const { mean } = moments(rowOf(matrix, gene));
      return [...rowOf(matrix, gene)].map((value) => value > mean);
    };
    const count = (bits) => bits.filter(Boolean).length;
    const spread = (bits) => count(bits) * (70 - count(bits)) + 2 * 70;
    const anchor = bitsOf(3);
    const expected = genes.map(bitsOf).map((bits) => {
      const both = count(bits.map((bit, at) => bit && anchor[at]));
      return sized(70 * both - count(bits) * count(anchor)) / Math.sqrt(spread(bits) * spread(anchor));
    });
    expect([...createBitCorrelator(background, inverted)(3)]).toEqual(expected.map((r) => expect.closeTo(r, 5)));
  });
});

test.each([0, 1, 7, 500])('highestScores takes the %i highest, as sorting does', (count) => {
  const random = new Random(count);
  const scores = new Float32Array(200).map(() => (random.uniform() < 0.1 ? NaN : random.normal()));
  const falling = (first, second) => scores[second] - scores[first];
  const positive = [...scores.keys()].filter((index) => scores[index] > 0);
  expect(highestScores(scores, count, 0).sort(falling)).toEqual(positive.sort(falling).slice(0, count));
});

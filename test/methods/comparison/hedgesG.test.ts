import { testDesign } from '../../../src/analyses/differentialExpression/TestDesign.js';
import { measureRows } from '../../../src/analyses/differentialExpression/testKernels.js';
import { Observations } from '../../../src/analyses/groups/Observations.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';
import { range, sum } from '../statistics/expectations.js';

const mean = (values) => sum(values) / values.length;

function effectsOf(rows, groupOf, subjectOf, test = 'MODERATED') {
  const groups = { attribute: 'group', levels: ['a', 'b'], subject: 'subject', groupOf, subjectOf, covariates: [] };
  const observations = new Observations(groups);
  const options = { design: testDesign(groups, observations, test), averaged: observations.members, reported: true };
  return measureRows(matrixFromRows(rows), options).map((gene) => gene?.standardized);
}

const DESIGNS = {
  'separate subjects': { groupOf: range(24).map((sample) => Number(sample >= 12)), subjectOf: range(24) },
  pairs: { groupOf: range(24).map((sample) => sample % 2), subjectOf: range(24).map((sample) => sample >> 1) },
  'subjects measured twice': {
    groupOf: range(48).map((sample) => Number(sample >= 24)),
    subjectOf: range(48).map((sample) => sample >> 1),
  },
};

test.each(Object.keys(DESIGNS))('with %s, g is unbiased and varies as its variance says', (name) => {
  const { groupOf, subjectOf } = DESIGNS[name];
  const random = new Random(1);
  // A subject's mean in one group has variance 1, of which 0.7 is the subject's own.
  const noise = Math.sqrt((0.3 * groupOf.length) / 24);
  const rows = range(4000).map(() => {
    const levels = range(24).map(() => Math.sqrt(0.7) * random.normal());
    return groupOf.map((group, sample) => 0.8 * group + levels[subjectOf[sample]] + noise * random.normal());
  });
  const effects = effectsOf(rows, groupOf, subjectOf);
  const average = mean(effects.map(({ estimate }) => estimate));
  const scatter = mean(effects.map(({ estimate }) => (estimate - average) ** 2));
  expect(Math.abs(average - 0.8)).toBeLessThan(0.02);
  expect(Math.abs(mean(effects.map(({ variance }) => variance)) / scatter - 1)).toBeLessThan(0.12);
});

test.each(['MODERATED', 'KRUSKAL_WALLIS'])('%s skips missing values, and gives no effect without a spread', (name) => {
  const rows = [
    [1, 2, 3, NaN, 4, 5, 6, NaN],
    [1, 1, 1, 1, 2, 2, 2, 2],
    [1, NaN, NaN, NaN, 2, NaN, NaN, NaN],
    [1, 2, NaN, NaN, 4, NaN, NaN, NaN],
  ];
  const [partial, ...others] = effectsOf(rows, [0, 0, 0, 0, 1, 1, 1, 1], range(8), name);
  // d is 3, and the correction for 4 degrees of freedom is √(2/π).
  expect(partial.estimate).toBeCloseTo(3 * Math.sqrt(2 / Math.PI), 12);
  expect(others).toEqual([null, null, null]);
});

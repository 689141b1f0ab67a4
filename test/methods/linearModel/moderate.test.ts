import { designMatrix, indicators } from '../../../src/methods/linearModel/designMatrix.js';
import { createGeneFitter } from '../../../src/methods/linearModel/fitGene.js';
import { moderate } from '../../../src/methods/linearModel/moderate.js';
import { expectRelative, range, readCases, withMissing } from '../statistics/expectations.js';

function analyse({ groupOf, values, covariates = [] }, trend = false) {
  const design = designMatrix(indicators(groupOf, Math.max(...groupOf) + 1), covariates);
  return { design, ...moderate(values.map(withMissing).map(createGeneFitter(design)), { trend }) };
}

describe.each(readCases('linear-model/limma.json'))('$name', (study) => {
  test.each(study.results)('agrees with limma when trend is $trend', (expected) => {
    const { design, priorDf, tests } = analyse(study, expected.trend);
    expect(design.residualDf).toBe(study.residualDf);
    if (expected.priorDf === null) expect(priorDf).toBe(Infinity);
    else expectRelative(priorDf, expected.priorDf, 1e-8);

    expect(tests.map((result) => result === null)).toEqual(expected.p.map((p) => p === null));
    tests.forEach((result, gene) => {
      if (result === null) return;
      const coefficients = study.coefficients[gene];
      expect(result.statistic).toBeCloseTo(expected.statistics[gene], 7);
      expectRelative(10 ** result.log10P, expected.p[gene], 1e-8);
      expect(result.coefficients).toEqual(coefficients.map((coefficient) => expect.closeTo(coefficient, 9)));
      if (coefficients.length > 1) expect(result.standardError).toBeNull();
      else expect(result.standardError * expected.statistics[gene]).toBeCloseTo(coefficients[0], 8);
    });
  });
});

test('two far separated groups of 1,500 give finite, ordered log10P', () => {
  const groupOf = range(3000).map((sample) => (sample < 1500 ? 0 : 1));
  const values = [10, 20].map((shift) => groupOf.map((group, sample) => group * shift + (sample % 3)));
  const [weaker, stronger] = analyse({ groupOf, values }).tests.map(({ log10P }) => log10P);
  expect(weaker).toBeLessThan(-1000);
  expect(stronger).toBeLessThan(weaker);
  expect(stronger).toBeGreaterThan(-Infinity);
});

test('when most variances are 0, the prior still gives those genes a finite statistic', () => {
  const values = [
    [0.1, 0.1, 0.7, 0.7],
    [2.3, 2.3, 1.1, 1.1],
    [5, 5, 5, 5],
    [1, 2, 3, 5],
  ];
  const { tests } = analyse({ groupOf: [0, 0, 1, 1], values });
  expect(tests[1].statistic / tests[0].statistic).toBeCloseTo(-2, 9);
  expect(tests[2]).toMatchObject({ statistic: 0, log10P: 0 });
});

test('nothing is tested without a variance to test against', () => {
  expect(
    analyse({
      groupOf: [0, 1],
      values: [
        [1, 2],
        [3, 5],
      ],
    }).tests,
  ).toEqual([null, null]);
  expect(analyse({ groupOf: [0, 0, 1, 1], values: [[1, 1, 2, 2]] }).tests).toEqual([null]);
  expect(moderate([], { trend: true })).toEqual({ priorDf: 0, tests: [] });
});

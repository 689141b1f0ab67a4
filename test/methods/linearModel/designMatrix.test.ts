import { designMatrix, indicators } from '../../../src/methods/linearModel/designMatrix.js';

const twoGroups = (...covariates) => designMatrix(indicators([0, 0, 0, 1, 1, 1], 2), covariates);

test('contrasts each group with the reference', () => {
  expect(designMatrix(indicators([1, 0, 2, 0], 3), [])).toMatchObject({
    adjustments: [],
    tested: [Float64Array.of(1, 0, 0, 0), Float64Array.of(0, 0, 1, 0)],
    blockCount: 1,
    confounded: false,
    residualDf: 1,
  });
});

test('drops a batch of whole subjects and a constant covariate', () => {
  const subject = { levelOf: [4, 7, 9, 4, 7, 9] };
  const design = twoGroups({ levelOf: [0, 0, 1, 0, 0, 1] }, subject, { values: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1] });
  expect(design).toEqual(twoGroups(subject));
  expect(design).toMatchObject({ adjustments: [], blockCount: 3, confounded: false, residualDf: 2 });
});

test('keeps a covariate that varies little beside its size', () => {
  expect(twoGroups({ values: [1, 2, 1, 2, 2, 1].map((day) => 20240100 + day) }).residualDf).toBe(3);
});

test.each([
  ['a batch for each group', [{ levelOf: [0, 0, 0, 1, 1, 1] }]],
  ['batches within groups', [{ levelOf: [0, 0, 1, 2, 3, 3] }]],
  ['a dose for each group', [{ values: [0.1, 0.1, 0.1, 0.7, 0.7, 0.7] }]],
  ['two covariates together', [{ values: [1, 2, 3, 2, 3, 4] }, { levelOf: [0, 1, 2, 0, 1, 2] }]],
])('finds the groups confounded with %s', (_, covariates) => {
  expect(twoGroups(...covariates).confounded).toBe(true);
});

test('one batch that holds both groups is enough to compare them', () => {
  expect(twoGroups({ levelOf: [0, 0, 1, 1, 2, 2] }).confounded).toBe(false);
});

test('one group in a batch of its own confounds a design of three', () => {
  const covariates = [{ levelOf: [0, 0, 0, 0, 1, 1] }];
  expect(designMatrix(indicators([0, 0, 1, 1, 2, 2], 3), covariates).confounded).toBe(true);
});

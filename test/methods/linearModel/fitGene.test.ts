import fc from 'fast-check';
import { Matrix, pseudoInverse, SingularValueDecomposition } from 'ml-matrix';
import { designMatrix, indicators } from '../../../src/methods/linearModel/designMatrix.js';
import { createGeneFitter } from '../../../src/methods/linearModel/fitGene.js';
import { Random } from '../../../src/methods/Random.js';
import { range, sum } from '../statistics/expectations.js';

const fitThreeGroups = createGeneFitter(designMatrix(indicators([0, 0, 1, 1, 2, 2], 3), []));
const fit = (...values) => fitThreeGroups(Float64Array.from(values));

test('agrees with least squares on the whole matrix, whatever the weights and whichever values are missing', () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = new Random(seed);
    const draw = (value) => range(18).map(value);
    const covariates = [
      { levelOf: draw(() => random.integer(3)) },
      { values: draw(() => random.normal()) },
      { levelOf: draw((row) => row >> 2) },
    ];
    const design = designMatrix(
      indicators(
        draw((row) => row % 2),
        2,
      ),
      covariates,
    );
    const fitGene = createGeneFitter(design);
    for (const missingCount of [2, 0, 4]) {
      const values = random.shuffle(Float64Array.from(draw((row) => (row < missingCount ? NaN : random.normal()))));
      const present = range(18).filter((row) => !Number.isNaN(values[row]));
      const weights = missingCount === 4 ? undefined : Float64Array.from(draw(() => Math.exp(random.normal())));
      const rootOf = (row) => Math.sqrt(weights?.[row] ?? 1);
      const blocks = range(design.blockCount).map((block) => design.blockOf.map((own) => Number(own === block)));
      const columns = [...design.tested, ...blocks, ...design.adjustments];
      const x = new Matrix(present.map((row) => columns.map((column) => rootOf(row) * column[row])));
      const y = Matrix.columnVector(present.map((row) => rootOf(row) * values[row]));
      const inverse = pseudoInverse(x, 1e-10);
      const coefficients = inverse.mmul(y);
      const residualDf = present.length - new SingularValueDecomposition(x).diagonal.filter((d) => d > 1e-9).length;
      expect(fitGene(values, { weights })).toMatchObject({
        sampleCount: present.length,
        mean: expect.closeTo(sum(present.map((row) => values[row])) / present.length, 12),
        residualDf,
        residualVariance: expect.closeTo(x.mmul(coefficients).sub(y).norm() ** 2 / residualDf, 9),
        coefficients: [expect.closeTo(coefficients.get(0, 0), 9)],
        unscaledErrors: [expect.closeTo(inverse.getRowVector(0).norm(), 9)],
      });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a group without values has no coefficient, and the others are still compared', () => {
  expect(fit(1, 3, NaN, NaN, 6, 8)).toMatchObject({
    coefficients: [null, expect.closeTo(5, 12)],
    groupSquares: expect.closeTo(25, 12),
    groupDf: 1,
    residualVariance: expect.closeTo(2, 12),
    residualDf: 2,
  });
});

test('without the reference no coefficient is known, and the other groups are still compared', () => {
  expect(fit(NaN, NaN, 1, 3, 6, 8)).toMatchObject({
    coefficients: [null, null],
    groupSquares: expect.closeTo(25, 12),
    groupDf: 1,
  });
});

test('a perfect fit has a variance of exactly 0', () => {
  expect(fit(0.1, 0.1, 7.3, 7.3, 2.9, 2.9).residualVariance).toBe(0);
});

test('one value or none gives no fit', () => {
  expect([fit(NaN, NaN, 4, NaN, NaN, NaN), fit(NaN, NaN, NaN, NaN, NaN, NaN)]).toEqual([null, null]);
});

import fc from 'fast-check';
import { determinant, inverse, Matrix } from 'ml-matrix';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { COVARIANCE_MODELS } from '../../../src/methods/mixture/covarianceModels.js';
import { fitMixture } from '../../../src/methods/mixture/fitMixture.js';
import { expectClose, mclust, mclustPoints, normalMatrix, sum, toRows } from './support.js';

/** The log-likelihood after some steps of EM with full (VVV) or diagonal (VVI) covariances, straight from the textbook. */
function plainEm(rows, start, steps, model) {
  let weights = [0, 1].map((component) => start.map((label) => Number(label === component)));
  let totals;
  for (let step = 0; step < steps; step++) {
    const densities = weights.map((weight) => {
      const centre = Matrix.rowVector(weight).mmul(new Matrix(rows)).div(sum(weight));
      const deviations = new Matrix(rows).subRowVector(centre);
      const full = deviations.transpose().mulRowVector(weight).mmul(deviations).div(sum(weight));
      const covariance = model === 'VVV' ? full : Matrix.diag(full.diag());
      const peak = sum(weight) / rows.length / Math.sqrt(determinant(covariance.clone().mul(2 * Math.PI)));
      const distances = deviations.mmul(inverse(covariance)).mul(deviations).sum('row');
      return distances.map((distance) => peak * Math.exp(-distance / 2));
    });
    totals = rows.map((_, point) => densities[0][point] + densities[1][point]);
    weights = densities.map((density) => density.map((value, point) => value / totals[point]));
  }
  return sum(totals.map(Math.log));
}

describe('fitMixture', () => {
  it.each(mclust.fits.filter(({ model }) => model !== 'VVE'))('agrees with mclust’s me for $model', (expected) => {
    const fit = fitMixture(mclustPoints, mclust.start, { model: expected.model });
    expect(fit).toMatchObject({ components: 3, parameters: expected.parameters, converged: true });
    expectClose([fit.logLikelihood, fit.bic], [expected.logLikelihood, expected.bic], 1e-5);
    expectClose(fit.volumes, expected.volumes, 1e-4);
    expect(fit.assignments.join('')).toBe(expected.assignments);
  });

  it('does at least as well as mclust for VVE, and no better than the wider VVV', () => {
    const [expected, wider] = ['VVE', 'VVV'].map((name) => mclust.fits.find(({ model }) => model === name));
    const fit = fitMixture(mclustPoints, mclust.start, { model: 'VVE' });
    expect(fit.parameters).toBe(expected.parameters);
    expect(fit.logLikelihood).toBeGreaterThan(expected.logLikelihood - 1e-6);
    expect(fit.logLikelihood).toBeLessThan(wider.logLikelihood);
  });

  it.each([
    ['VII', 'EII'],
    ['EVI', 'EEI'],
    ['VVV', 'EEE'],
  ])('names one %s component %s, and agrees with mclust’s mvn', (model, name) => {
    const expected = mclust.single.find((fit) => fit.model === name);
    const fit = fitMixture(mclustPoints, new Int32Array(mclustPoints.rows), { model });
    expect(fit).toMatchObject({ model: name, parameters: expected.parameters });
    expectClose([fit.bic, ...fit.volumes], [expected.bic, ...expected.volumes], 1e-8);
  });

  it.each(['VVV', 'VVI'])('follows textbook EM step for step in %s', (model) => {
    fc.assert(
      fc.property(
        fc.integer(),
        fc.integer({ min: 37, max: 140 }),
        fc.integer({ min: 1, max: 7 }),
        (seed, rows, dimensions) => {
          const points = normalMatrix(rows, dimensions, seed);
          const start = toRows(points).map((row) => Number(row[0] > 0));
          const fit = fitMixture(points, start, { model, tolerance: 1e-3 });
          fc.pre(fit !== null);
          expect(fit.logLikelihood).toBeCloseTo(plainEm(toRows(points), start, fit.iterations, model), 5);
        },
      ),
      { seed: 1, numRuns: 8 },
    );
  });

  it.each(COVARIANCE_MODELS)('%s follows a change of units', (model) => {
    const scaled = { ...mclustPoints, values: mclustPoints.values.map((value) => 1e6 + 1e3 * value) };
    const [fit, scaledFit] = [mclustPoints, scaled].map((points) => fitMixture(points, mclust.start, { model }));
    expect(scaledFit.logLikelihood + scaled.values.length * Math.log(1e3)).toBeCloseTo(fit.logLikelihood, 5);
  });

  it('finds a component of one point singular only if it has a volume of its own', () => {
    const points = matrixFromRows([...toRows(normalMatrix(10, 2, 1)), [20, 20]]);
    const start = [...Array(10).fill(0), 1];
    expect(fitMixture(points, start, { model: 'VII' })).toBeNull();
    expect(Array.from(fitMixture(points, start, { model: 'EII' }).assignments)).toEqual(start);
  });

  it('draws the line at 1e-4 of the mean column variance', () => {
    // The column's variance is near 1.5, and the pair's is the square of its half width.
    const withPair = (halfWidth) => matrixFromRows([[-1.5], [-0.5], [1 - halfWidth], [1 + halfWidth]]);
    expect(fitMixture(withPair(0.012), [0, 0, 1, 1], { model: 'VII' })).toBeNull();
    expect(fitMixture(withPair(0.0125), [0, 0, 1, 1], { model: 'VII' }).volumes[1]).toBeCloseTo(0.0125 ** 2, 7);
  });

  it.each(COVARIANCE_MODELS)('%s is singular with an empty component', (model) => {
    const start = mclust.start.map((component) => (component === 1 ? 0 : component));
    expect(fitMixture(mclustPoints, start, { model })).toBeNull();
  });
});

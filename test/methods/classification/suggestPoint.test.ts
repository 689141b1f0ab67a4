import { fitGaussianProcess } from '../../../src/methods/classification/fitGaussianProcess.js';
import { expectedImprovement, suggestPoint } from '../../../src/methods/classification/suggestPoint.js';
import { Random } from '../../../src/methods/Random.js';

function search(objective, suggest, trials) {
  const observations = [];
  while (observations.length < trials) {
    const point = suggest(observations);
    observations.push({ point, value: objective(point) });
  }
  return observations;
}

describe('fitGaussianProcess', () => {
  it('agrees with scikit-learn', () => {
    const points = [
      [0, 0],
      [0.2, 0.9],
      [0.4, 0.3],
      [0.5, 0.6],
      [0.7, 0.1],
      [0.9, 0.8],
      [1, 0.4],
      [0.45, 0.35],
    ];
    const values = [0.5, 0.62, 0.8, 0.85, 0.7, 0.66, 0.6, 0.84];
    const predict = fitGaussianProcess(points.map((point, index) => ({ point, value: values[index] })));
    // GaussianProcessRegressor(ConstantKernel(v) * Matern(0.4, nu=2.5), alpha=v * 1e-6, optimizer=None) on the centred
    // values, with v = 0.01903516643987297: the highest log_marginal_likelihood_value_ on the grid.
    expect([predict([0.6, 0.5]), predict([0, 1])]).toEqual([
      { mean: expect.closeTo(0.846932640334076, 10), deviation: expect.closeTo(0.03613812970511348, 10) },
      { mean: expect.closeTo(0.5996579141496302, 10), deviation: expect.closeTo(0.08025309402369919, 10) },
    ]);
  });
});

describe('expectedImprovement', () => {
  // scipy.stats.norm(mean, deviation).expect(lambda x: x - best, lb=best)
  it.each([
    [1, 2, 0.5, 1.0726893964471602],
    [0, 0.5, 1, 0.004245351308414819],
  ])('is the integral for N(%d, %d²) above %d', (mean, deviation, best, expected) => {
    expect(expectedImprovement({ mean, deviation }, best)).toBeCloseTo(expected, 12);
  });
});

describe('suggestPoint', () => {
  it('comes far closer to an optimum in seven dimensions than random search does', () => {
    const shortfall = (point) => point.reduce((sum, position, axis) => sum + (position - 0.15 - axis / 10) ** 2, 0);
    const totalShortfall = (suggest) =>
      [1, 2].reduce((total, seed) => {
        const random = new Random(seed);
        const observations = search(
          (point) => -shortfall(point),
          (seen) => suggest(seen, random),
          18,
        );
        return total + Math.min(...observations.map(({ point }) => shortfall(point)));
      }, 0);

    const space = { dimensions: 7, snap: (point) => point };
    const guided = totalShortfall((seen, random) => suggestPoint(seen, space, random));
    const blind = totalShortfall((_, random) => Array.from({ length: 7 }, () => random.uniform()));
    expect(guided).toBeLessThan(blind / 2);
  });

  it('keeps to untried points of a grid when all values are equal', () => {
    const random = new Random(1);
    const space = { dimensions: 2, snap: (point) => point.map((position) => Math.round(position * 4) / 4) };
    const points = search(
      () => 1,
      (seen) => suggestPoint(seen, space, random),
      10,
    ).map(({ point }) => point);
    expect(points.map(space.snap)).toEqual(points);
    for (let trial = 5; trial < 10; trial++) expect(points.slice(0, trial)).not.toContainEqual(points[trial]);
  });
});

import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { neighbourDistances } from '../../../src/methods/quality/neighbourDistances.js';
import { outlyingSides } from '../../../src/methods/quality/outlyingSides.js';

test('neighbour distances are those that sorting all distances gives', () => {
  const point = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(point, { minLength: 2, maxLength: 10 }), (points) => {
    const sorted = points.map((own) =>
      points
        .map((other) => Math.hypot(...own.map((value, axis) => value - other[axis])) / Math.sqrt(3))
        .sort((first, second) => first - second),
    );
    expect([...neighbourDistances(matrixFromRows(points))]).toEqual(
      sorted.map((own) => expect.closeTo(own[points.length < 6 ? 1 : 2], 12)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('an outlier is past both 3.5 robust deviations and the least gap', () => {
  // median 0; mad(c(-6, -1, -1, 0, 1, 1, 5)) is 1.4826, so the limit is 5.19
  const values = [-6, -1, -1, 0, 1, 1, 5, NaN];
  expect(outlyingSides(values, 0)).toEqual([-1, 0, 0, 0, 0, 0, 0, 0]);
  expect(outlyingSides(values, 7)).toEqual(values.map(() => 0));
});

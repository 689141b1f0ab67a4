import { gaussLegendre } from '../../../src/methods/explanation/gaussLegendre.js';

test.each([1, 2, 7, 50])('%i points integrate every power below twice as many', (count) => {
  const { points, weights } = gaussLegendre(count);
  for (let power = 0; power < 2 * count; power++) {
    const integral = points.reduce((sum, point, index) => sum + weights[index] * point ** power, 0);
    expect(integral).toBeCloseTo(1 / (power + 1), 14);
  }
});

import { createMatrix } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';
import { backgroundOf } from '../../support/backgroundOf.js';

// The entropy of the standard normal distribution (Cover and Thomas 2006, example 8.1.2).
const NORMAL_ENTROPY = Math.log(2 * Math.PI * Math.E) / 2;

test.each([200, 600, 6000, 30_000])('the mean surprise of %i normal values is their entropy', (columns) => {
  const random = new Random(1);
  const matrix = createMatrix(120_000 / columns, columns);
  matrix.values.forEach((_, cell) => (matrix.values[cell] = 5 + 3 * random.normal()));
  const { surprises } = backgroundOf(matrix);
  const mean = surprises.reduce((sum, surprise) => sum + surprise) / surprises.length;
  expect(Math.abs(mean - NORMAL_ENTROPY)).toBeLessThan(0.02);
});

import { sumOfLogs } from '../../../src/methods/mixture/sumOfLogs.js';

it.each([1e-9, 0.5, 1e12])('adds the logarithms of 2,000 values of %d, whose product is out of range', (value) => {
  expect(sumOfLogs(new Float64Array(2000).fill(value))).toBeCloseTo(2000 * Math.log(value), 8);
});

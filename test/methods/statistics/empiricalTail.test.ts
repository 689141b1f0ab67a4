import { Random } from '../../../src/methods/Random.js';
import { createEmpiricalTail } from '../../../src/methods/statistics/empiricalTail.js';
import { normalTail } from '../../../src/methods/statistics/tails.js';
import { range } from './expectations.js';

const poolOf = (size, draw) => Float64Array.from(range(size), draw);

test('counts wherever ten of the pool are as high, and in a small pool', () => {
  const tail = createEmpiricalTail(poolOf(999, (index) => index));
  expect([tail(-1), tail(899.5), tail(989)].map((log10P) => 10 ** log10P)).toEqual(
    [1, 0.1, 0.011].map((p) => expect.closeTo(p, 12)),
  );
  expect(10 ** createEmpiricalTail(poolOf(99, (index) => index))(1e9)).toBeCloseTo(0.01, 12);
});

// Each with the score that has p = 1e-5, from its closed form.
test.each([
  ['exponential', (random) => -Math.log(1 - random.uniform()), Math.log(1e5)],
  ['Pareto', (random) => (1 - random.uniform()) ** -0.25, 1e5 ** 0.25],
])('follows a %s tail far past the pool', (_, draw, score) => {
  const log10P = range(21).map((seed) => {
    const random = new Random(seed);
    return createEmpiricalTail(poolOf(5000, () => draw(random)))(score);
  });
  expect(Math.abs(log10P.sort((a, b) => a - b)[10] + 5)).toBeLessThan(0.4);
});

test('errs on the safe side of a normal tail', () => {
  const random = new Random(1);
  const tail = createEmpiricalTail(poolOf(5000, () => random.normal()));
  expect(tail(6)).toBeGreaterThan(normalTail(6));
  expect(tail(6)).toBeLessThan(-5);
});

test('a pool of equal values has no tail to fit', () => {
  expect(10 ** createEmpiricalTail(poolOf(999, () => 1))(2)).toBeCloseTo(0.001, 12);
});

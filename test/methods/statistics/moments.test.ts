import fc from 'fast-check';
import { Random } from '../../../src/methods/Random.js';
import { moments } from '../../../src/methods/statistics/moments.js';
import { RunningSums } from '../../../src/methods/statistics/RunningSums.js';

test('moments skip missing values, and can be limited to some indexes', () => {
  const values = Float64Array.of(2, NaN, 4, 9, 100);
  // mean(c(2, 4, 9)); var(c(2, 4, 9))
  expect(moments(values, [0, 1, 2, 3])).toEqual({ count: 3, mean: 5, variance: 13 });
  expect(moments(values.subarray(0, 4))).toEqual({ count: 3, mean: 5, variance: 13 });
});

test('equal values have a variance of exactly 0', () => {
  const property = fc.property(
    fc.double({ min: -1e9, max: 1e9, noNaN: true }),
    fc.integer({ min: 1, max: 50 }),
    (value, count) => {
      expect(moments(new Float64Array(count).fill(value)).variance).toBe(0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('running sums do not depend on the order of the rows', () => {
  const random = new Random(1);
  const rows = Array.from({ length: 2000 }, () => Float64Array.of(Math.exp(5 * random.normal()), NaN));
  const totalsOf = (some) => {
    const sums = new RunningSums(2);
    for (const row of some) sums.add(row);
    return [...sums.totals()];
  };
  const plain = rows.reduce((total, [value]) => total + value, 0);
  expect(totalsOf(rows)).toEqual([expect.closeTo(plain, 4), 0]);
  expect(totalsOf(random.shuffle([...rows]))).toEqual(totalsOf(rows));
});

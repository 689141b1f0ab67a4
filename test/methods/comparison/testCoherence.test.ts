import { testCoherence } from '../../../src/methods/comparison/testCoherence.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';
import { benjaminiHochberg } from '../../../src/methods/statistics/benjaminiHochberg.js';
import { range, sum } from '../statistics/expectations.js';

/** All rows share one factor a little; the first 10 follow another, the odd ones upside down. */
const ROWS = (() => {
  const random = new Random(1);
  const [common, own] = range(2).map(() => range(25).map(() => random.normal()));
  return range(400).map((row) =>
    common.map((value, column) => value / 2 + random.normal() + (row < 10 ? (-1) ** row * 2 * own[column] : 0)),
  );
})();
const run = (sets, seed = 1) => testCoherence(matrixFromRows(ROWS), sets, { randomSets: 199, seed });

function pearson(...pair) {
  const [x, y] = pair.map((values) => values.map((value) => value - sum(values) / values.length));
  const dot = (first, second) => sum(first.map((value, index) => value * second[index]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

test('coherence is the mean correlation of all pairs, inverted rows turned over', () => {
  const set = { rows: range(10), inverted: [1, 3, 5, 7, 9] };
  const pairs = set.rows.flatMap((a) => range(a).map((b) => (-1) ** (a + b) * pearson(ROWS[a], ROWS[b])));
  const [signed, unsigned] = run([set, { ...set, inverted: [] }]);
  expect(signed.coherence).toBeCloseTo(sum(pairs) / 45, 12);
  expect([10 ** signed.log10P, unsigned.log10P > -1]).toEqual([expect.closeTo(1 / 200, 12), true]);
});

test('random sets get uniform p-values, although all rows are correlated', () => {
  const random = new Random(2);
  const sets = range(1000).map((index) => ({
    rows: random.shuffle(range(400)).slice(0, 2 + (index % 50)),
    inverted: [],
  }));
  const results = testCoherence(matrixFromRows(ROWS), sets, { randomSets: 999, seed: 1 });
  const share = results.filter(({ log10P }) => log10P <= Math.log10(0.05)).length / sets.length;
  expect(Math.abs(share - 0.05)).toBeLessThan(0.025);
  expect(Math.min(...results.map(({ randomMean }) => randomMean))).toBeGreaterThan(0.1);
});

test('a set’s result does not depend on the others, and the whole matrix is no more coherent than itself', () => {
  const small = { rows: [20, 21, 22], inverted: [21] };
  const [together, whole] = run([small, { rows: range(400), inverted: [] }]);
  expect(run([small])).toEqual([together]);
  expect(run([small], 2)).not.toEqual([together]);
  expect(whole.log10P).toBe(0);
});

test('draws go on until one real set among many can pass the correction, and stop early for the others', () => {
  const random = new Random(3);
  const others = range(200).map(() => ({
    rows: random
      .shuffle(range(390))
      .slice(0, 10)
      .map((row) => row + 10),
    inverted: [],
  }));
  const sets = [{ rows: range(10), inverted: [1, 3, 5, 7, 9] }, ...others];
  const adjusted = (randomSets) => {
    const results = testCoherence(matrixFromRows(ROWS), sets, { randomSets, threshold: 0.05, seed: 1 });
    return {
      results,
      passing: [...benjaminiHochberg(results.map(({ log10P }) => log10P)).entries()].filter(([, q]) => 10 ** q < 0.05),
    };
  };
  expect(adjusted(999).passing).toEqual([]);
  const { results, passing } = adjusted(null);
  expect(passing.map(([set]) => set)).toEqual([0]);
  expect(results.filter(({ randomSets }) => randomSets > 999).length).toBeLessThan(10);
});

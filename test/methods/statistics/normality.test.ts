import { dagostinoPearson } from '../../../src/methods/statistics/dagostinoPearson.js';
import { shapiroWilk } from '../../../src/methods/statistics/shapiroWilk.js';
import { expectRelative, range, readCases } from './expectations.js';

describe('shapiroWilk', () => {
  test.each(readCases('statistics/shapiro-wilk.json'))('agrees with R on $values.length values', (expected) => {
    const values = Float64Array.from(expected.values);
    const result = shapiroWilk(values);
    expectRelative(result.statistic, expected.statistic, 1e-11);
    expectRelative(result.log10P, expected.log10P, 1e-9);
    expect([...values]).toEqual(expected.values);
  });

  test('agrees with R on the largest sample', () => {
    // R: shapiro.test((1:5000)^1.2)
    const result = shapiroWilk(Float64Array.from(range(5000), (index) => (index + 1) ** 1.2));
    expectRelative(result.statistic, 0.946891054721142, 1e-11);
    expectRelative(10 ** result.log10P, 3.7043632826695e-39, 1e-8);
  });

  test('three values stay finite at both extremes of W', () => {
    expect(shapiroWilk(Float64Array.of(1, 2, 3)).log10P).toBeCloseTo(0, 7);
    expect(shapiroWilk(Float64Array.of(0, 0, 1)).log10P).toBeCloseTo(-15, -0.5);
  });

  test('constant values, or a length outside 3 to 5,000, cannot be tested', () => {
    const samples = [[0.1, 0.1, 0.1], [1, 2], range(5001)];
    expect(samples.map((values) => shapiroWilk(Float64Array.from(values)))).toEqual([null, null, null]);
  });
});

describe('dagostinoPearson', () => {
  // SciPy 1.17.1: normaltest(values). Its p for the last is 0; with two degrees of freedom, ln p = −K² / 2.
  test.each([
    [8.671525856002932, Math.log10(0.013091882098452912), [2.1, 3.4, 1.9, 5.6, 4.4, 3.3, 2.8, 9.7]],
    [5.037561517417281, Math.log10(0.08055776625226756), range(30).map((index) => (index ** 2 % 17) + index / 4)],
    [803.7836020568235, Math.log10(2.888075159779296e-175), range(101).map((index) => (index < 50 ? 0 : 1))],
    [9838.054399124045, -9838.054399124045 / 2 / Math.LN10, range(3000).map((index) => (index < 2999 ? 0 : 1))],
  ])('agrees with SciPy at K² = %d', (statistic, log10P, values) => {
    const result = dagostinoPearson(Float64Array.from(values));
    expectRelative(result.statistic, statistic, 1e-11);
    expectRelative(result.log10P, log10P, 1e-11);
  });

  test('symmetric values are judged by their kurtosis alone', () => {
    // SciPy 1.17.1: kurtosistest(range(20)).statistic ** 2
    expectRelative(dagostinoPearson(Float64Array.from(range(20))).statistic, 2.9097891726464393, 1e-12);
  });

  test('constant values, or fewer than 8, cannot be tested', () => {
    expect(dagostinoPearson(new Float64Array(30).fill(0.1))).toBeNull();
    expect(dagostinoPearson(Float64Array.from(range(7)))).toBeNull();
  });
});

import fc from 'fast-check';
import { LoggedCounts } from '../../src/formats/LoggedCounts.js';
import { Random } from '../../src/methods/Random.js';

function restorationOf(values) {
  const logged = new LoggedCounts();
  logged.add(values);
  return logged.conclude();
}

function levels(seed, count) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => Math.min(5000, Math.exp(2.5 + 2 * random.normal())));
}
const rounded = (values, decimals) => values.map((value) => Number(value.toFixed(decimals)));

test('the logarithms of any counts plus one give those counts back', () => {
  const logarithm = fc.constantFrom(Math.log2, Math.log, Math.log10);
  fc.assert(
    fc.property(fc.nat(), logarithm, fc.integer({ min: 5, max: 15 }), (seed, log, decimals) => {
      const counts = levels(seed, 30).map(Math.floor);
      const values = [
        ...rounded(
          counts.map((count) => log(count + 1)),
          decimals,
        ),
        NaN,
      ];
      expect(values.map(restorationOf(values).restore)).toEqual([...counts, NaN]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('estimated counts, of which many are whole, come back with their fractions', () => {
  const counts = levels(1, 1000).map((level, at) => (at % 3 ? Math.floor(level) : level));
  const values = rounded(
    counts.map((count) => Math.log2(count + 1)),
    4,
  );
  const errors = values
    .map(restorationOf(values).restore)
    .map((count, at) => Math.abs((count + 1) / (counts[at] + 1) - 1));
  expect(Math.max(...errors)).toBeLessThan(5e-4);
});

test('other values are never taken for them, however they were rounded', () => {
  const transform = fc.constantFrom(
    (level) => Math.log2(level + 1),
    (level) => Math.log2(Math.floor(level) * 0.83 + 1),
    (level) => 8 + Math.log2(level + 1),
    (level) => level / 200,
    (level) => Math.log2(level),
  );
  fc.assert(
    fc.property(fc.nat(), transform, fc.nat(6), fc.constantFrom(20, 300, 3000), (seed, change, decimals, count) => {
      expect(restorationOf(rounded(levels(seed, count).map(change), decimals))).toBeNull();
    }),
    { seed: 2, numRuns: 300 },
  );
});

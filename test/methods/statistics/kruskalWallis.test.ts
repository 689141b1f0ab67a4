import fc from 'fast-check';
import { createKruskalWallis } from '../../../src/methods/statistics/kruskalWallis.js';
import { rankGenes } from '../../../src/methods/statistics/rankGenes.js';
import { expectRelative, range, readCases, sum, withMissing } from './expectations.js';

function textbookH(samples) {
  const present = samples.filter(({ value }) => value !== null);
  const n = present.length;
  const tiedWith = (own) => present.filter(({ value }) => value === own).length;
  const rankOf = (own) => present.filter(({ value }) => value < own).length + (tiedWith(own) + 1) / 2;
  const groups = [...new Set(present.map(({ group }) => group))].map((own) =>
    present.filter(({ group }) => group === own).map(({ value }) => rankOf(value)),
  );
  const correction = 1 - sum(present.map(({ value }) => tiedWith(value) ** 2 - 1)) / (n ** 3 - n);
  if (groups.length < 2 || correction === 0) return null;
  return ((12 / (n * (n + 1))) * sum(groups.map((ranks) => sum(ranks) ** 2 / ranks.length)) - 3 * (n + 1)) / correction;
}

test.each(readCases('statistics/kruskal-wallis.json'))('agrees with R at H = $statistic', (expected) => {
  const result = createKruskalWallis(expected.groupOf, expected.medians.length)(withMissing(expected.values));
  const sampleCount = expected.values.filter((value) => value !== null).length;
  expectRelative(result.statistic, expected.statistic, 1e-12);
  expectRelative(result.log10P, expected.log10P, 1e-12);
  expectRelative(result.effectSize, expected.statistic / (sampleCount - 1), 1e-12);
  expect(result).toMatchObject({ sampleCount, medians: expected.medians.map((median) => expect.closeTo(median, 12)) });
});

test('agrees with the textbook formula, whatever gene came before', () => {
  const sample = fc.record({ group: fc.nat(3), value: fc.option(fc.integer({ min: -6, max: 6 })) });
  const property = fc.property(fc.array(sample, { maxLength: 70, size: 'max' }), (samples) => {
    const kruskalWallis = createKruskalWallis(
      samples.map(({ group }) => group),
      4,
    );
    kruskalWallis(Float64Array.from(range(samples.length)));
    const result = kruskalWallis(withMissing(samples.map(({ value }) => value)));
    const expected = textbookH(samples);
    expect(result && result.statistic).toEqual(expected === null ? null : expect.closeTo(expected, 10));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a group without values has no median and takes no degree of freedom', () => {
  const ofTwo = createKruskalWallis([0, 0, 1, 1], 2)(Float64Array.of(1, 2, 3, 5));
  const ofThree = createKruskalWallis([0, 0, 1, 2, 2], 3)(Float64Array.of(1, 2, NaN, 3, 5));
  expect(ofThree).toEqual({ ...ofTwo, medians: [1.5, null, 4] });
});

test.each([[[2, 2, 2, 2]], [[1, 2, NaN, NaN]], [[NaN, NaN, NaN, NaN]]])('%p cannot be tested', (values) => {
  expect(createKruskalWallis([0, 0, 1, 1], 2)(Float64Array.from(values))).toBeNull();
});

test('two fully separated groups of 1,500 give a finite log10P by which genes are ranked', () => {
  const kruskalWallis = createKruskalWallis(
    range(3000).map((sample) => (sample < 1500 ? 0 : 1)),
    2,
  );
  const separated = Float64Array.from(range(3000));
  const log10P = [separated.with(1499, 1500.5), separated].map((values) => kruskalWallis(values).log10P);
  // R: pchisq(kruskal.test(1:3000, rep(0:1, each = 1500))$statistic, 1, lower.tail = FALSE, log.p = TRUE) / log(10)
  expectRelative(log10P[1], -490.192757676353, 1e-12);
  expect([...rankGenes(log10P)]).toEqual([1, 0]);
});

test('agrees with the textbook formula and plain medians on hundreds of values with zeros, near ties and gaps', () => {
  const value = fc.oneof(
    fc.constantFrom(0, null),
    fc.integer({ min: 1, max: 1e6 }).map((whole) => whole / 1e5),
    fc.nat(30).map((step) => 3 + step * 1e-12),
  );
  const median = (values) => {
    const sorted = values.filter((own) => own !== null).sort((first, second) => first - second);
    return sorted.length > 0 ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : null;
  };
  const anySamples = fc.array(fc.record({ group: fc.nat(13), value }), { minLength: 50, maxLength: 400, size: 'max' });
  const property = fc.property(anySamples, (samples) => {
    const groupOf = samples.map(({ group }) => group);
    const values = samples.map((sample) => sample.value);
    expect(createKruskalWallis(groupOf, 14)(withMissing(values))).toMatchObject({
      statistic: expect.closeTo(textbookH(samples), 10),
      medians: range(14).map((group) => median(values.filter((_, sample) => groupOf[sample] === group))),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

import { createFisherExact } from '../../../src/methods/statistics/fisherExact.js';
import { expectRelative, range, readCases, sum } from './expectations.js';

const choose = (n, k) => (k < 0 || k > n ? 0 : range(k).reduce((product, i) => (product * (n - i)) / (i + 1), 1));

test.each(readCases('statistics/fisher.json'))('agrees with R at $hits of $annotated', (expected) => {
  const log10P = createFisherExact(expected.universe, expected.selected)(expected.annotated, expected.hits);
  expectRelative(log10P, expected.log10P, 1e-9);
});

test('agrees with the plain sum on every table of 12 genes', () => {
  for (const selected of range(13)) {
    const fisherExact = createFisherExact(12, selected);
    for (const annotated of range(13)) {
      const ways = range(annotated + 1).map((hits) => choose(selected, hits) * choose(12 - selected, annotated - hits));
      for (const hits of range(annotated + 1).filter((count) => ways[count] > 0)) {
        expectRelative(10 ** fisherExact(annotated, hits), sum(ways.slice(hits)) / sum(ways), 1e-12);
      }
    }
  }
});

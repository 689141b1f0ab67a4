import fc from 'fast-check';
import { Random } from '../../../src/methods/Random.js';
import { createFisherExact, logHypergeometric } from '../../../src/methods/statistics/fisherExact.js';
import { stratifiedExact } from '../../../src/methods/statistics/stratifiedExact.js';
import { expectRelative, range, readCases, sum } from './expectations.js';

test.each(readCases('counts/strata.json'))(
  'agrees with the exact Mantel–Haenszel test at p = $p',
  ({ strata, hits, p }) => {
    expectRelative(10 ** stratifiedExact(strata, hits), p, 1e-9);
  },
);

/** The probability of each total, by plain convolution. */
function distributionOf(strata) {
  return strata.reduce(
    (totals, { size, selected, annotated }) => {
      const next = Array(totals.length + annotated).fill(0);
      for (let hits = Math.max(0, annotated + selected - size); hits <= Math.min(selected, annotated); hits++) {
        const probability = Math.exp(logHypergeometric(size, selected, annotated, hits));
        totals.forEach((earlier, total) => (next[total + hits] += earlier * probability));
      }
      return next;
    },
    [1],
  );
}

test('agrees with plain convolution at every possible count, with empty and full strata too', () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = new Random(seed);
    const strata = range(1 + random.integer(8)).map(() => {
      const size = random.integer(40);
      return { size, selected: random.integer(size + 1), annotated: random.integer(size + 1) };
    });
    const totals = distributionOf(strata);
    for (const hits of range(totals.length).filter((total) => totals[total] > 0)) {
      const log10P = stratifiedExact(strata, hits);
      expectRelative(10 ** log10P, sum(totals.slice(hits)), 1e-9);
      expectRelative(-Math.expm1(log10P * Math.LN10), sum(totals.slice(0, hits)), 1e-9);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('one stratum is Fisher’s test, far below the smallest double too', () => {
  const log10P = stratifiedExact([{ size: 20000, selected: 3000, annotated: 2000 }], 1900);
  expect(log10P).toBeLessThan(-1000);
  expectRelative(log10P, createFisherExact(20000, 3000)(2000, 1900), 1e-12);
});
